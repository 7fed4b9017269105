"""The options of training, with their defaults and limits."""

from dataclasses import dataclass

from .errors import UnsupLemmaError

# The paper's own values, and for `paradigms` those that did best on the dev splits.
DEFAULT_THRESHOLD = {"paradigms": 0.5, "paper": 0.4}
DEFAULT_VOCAB_SIZE = {"paradigms": 150_000, "paper": 100_000}
DEFAULT_STEM_LENGTH = 3
SIMILARITIES = ("jwxcos", "jw", "cos")
MAX_VOCAB_SIZE = 2_000_000


@dataclass(frozen=True)
class Settings:
    method: str
    threshold: float
    vocab_size: int
    similarity: str | None
    stem_length: int | None


def resolve_settings(
    method: str = "paradigms",
    threshold: float | None = None,
    vocab_size: int | None = None,
    similarity: str | None = None,
    stem_length: int | None = None,
) -> Settings:
    if method not in DEFAULT_THRESHOLD:
        raise UnsupLemmaError(f"There is no method {method!r}. Use 'paradigms' or 'paper'.")
    if method == "paper":
        similarity = SIMILARITIES[0] if similarity is None else similarity
        stem_length = DEFAULT_STEM_LENGTH if stem_length is None else stem_length
        if similarity not in SIMILARITIES:
            raise UnsupLemmaError(f"There is no similarity {similarity!r}. Use jw, cos or jwxcos.")
        if stem_length < 1:
            raise UnsupLemmaError(f"--stem-length must be at least 1, not {stem_length}.")
    elif similarity is not None or stem_length is not None:
        raise UnsupLemmaError("--similarity and --stem-length need --method paper.")
    threshold = DEFAULT_THRESHOLD[method] if threshold is None else threshold
    if not 0 <= threshold <= 1:
        raise UnsupLemmaError(f"--threshold is a distance from 0 to 1, not {threshold}.")
    vocab_size = DEFAULT_VOCAB_SIZE[method] if vocab_size is None else vocab_size
    if not 1 <= vocab_size <= MAX_VOCAB_SIZE:
        raise UnsupLemmaError(
            f"--vocab-size must be from 1 to the limit of {MAX_VOCAB_SIZE:,}, not {vocab_size:,}."
        )
    return Settings(method, threshold, vocab_size, similarity, stem_length)

"""What every source becomes."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..text.normalize import Normalizer
from ..text.orthography import STANDARD, Orthography

Array = NDArray[Any]

# A word is written with a capital when this share of its uses has one. The rest is a margin
# for words that often open a sentence.
CAPITAL_SHARE = 0.75
# In running text: a word that was not kept, the end of a sentence or a line, and any other token.
DROPPED, STOP, MARK = -1, -2, -3


class Known(NamedTuple):
    """What is given for a form."""

    lemma: str  # as a form
    family: str
    # Not among the vocabulary's spellings: case that only some forms show would mislead.
    spelling: str


@dataclass(frozen=True)
class Source:
    """The words of one source as it spells them, with counts and perhaps vectors."""

    kind: str
    name: str
    licence: str
    words: list[str]
    counts: Array
    vectors: Array | None = None
    rows: Array | None = None  # each word's row of `vectors`
    borrowed: Array | None = None  # pruning gave this word another word's row
    sequence: Array | None = None  # running text: positions in `words`, and the three codes above
    ordered_by_counts: bool = False  # vectors that took their words or order from another source
    known: list[tuple[str, str]] | None = None  # each word's lemma and the name of its family
    min_uses: Array | None = None  # where `counts` may be rates: the occurrences behind each

    def describe(self) -> dict[str, str]:
        digest = hashlib.sha256("\n".join(self.words).encode("utf-8", "replace"))
        digest.update(self.counts.astype(np.float32).tobytes())
        digest.update(repr(self.known).encode() if self.known else b"")
        if self.vectors is not None:
            digest.update(sample_bytes(self.vectors))
        fingerprint = digest.hexdigest()[:16]
        return {
            "kind": self.kind,
            "name": self.name,
            "licence": self.licence,
            "fingerprint": fingerprint,
        }


def sample_bytes(vectors: Array) -> bytes:
    """Enough of a matrix to tell it from another, without reading a gigabyte."""
    return np.ascontiguousarray(vectors[:: max(1, len(vectors) // 2000)]).tobytes()


@dataclass(frozen=True)
class Vocabulary:
    """Normalised forms, most frequent first."""

    lang: str
    forms: list[str]
    spellings: list[str]  # as the source writes the form, in its usual case
    counts: Array
    sources: list[dict[str, str]]
    vectors: Array | None = None  # one row a form, all zero where it has none
    borrowed: Array | None = None
    text: Array | None = None  # running text: rows of the vocabulary, DROPPED, STOP and MARK
    capitalised: Array | None = None  # for each token of `text`, whether it has a capital
    origins: Array | None = None  # each form's `Origin`, as bytes
    exceptions: dict[str, str] = field(default_factory=dict)  # see `Normalizer`
    known: dict[int, Known] = field(default_factory=dict)  # by row
    orthography: Orthography = STANDARD

    @property
    def normalizer(self) -> Normalizer:
        """What gives a word's form in this vocabulary."""
        return self.orthography.make_normalizer(self.lang, exceptions=self.exceptions)

    def commonest(self, size: int) -> Vocabulary:
        """The vocabulary of the first so many forms."""
        columns = "forms", "spellings", "counts", "vectors", "borrowed", "origins"
        return replace(
            self,
            **{
                name: getattr(self, name)[:size]
                for name in columns
                if getattr(self, name) is not None
            },
            text=None if self.text is None else np.where(self.text < size, self.text, DROPPED),
            known={row: known for row, known in self.known.items() if row < size},
        )

    @cached_property
    def rows(self) -> dict[str, int]:
        return {form: row for row, form in enumerate(self.forms)}

    def __len__(self) -> int:
        return len(self.forms)


def usual_spelling(variants: Sequence[tuple[str, float]], normalizer: Normalizer) -> str:
    """Pick among one form's spellings and their counts."""
    best = max(variants, key=lambda variant: variant[1])[0]
    if len(variants) > 1:
        lowercase = [(word, count) for word, count in variants if word == word.lower()]
        if sum(n for _, n in lowercase) > (1 - CAPITAL_SHARE) * sum(n for _, n in variants):
            best = max(lowercase, key=lambda variant: variant[1])[0]
    return normalizer.tidy(best)


def zipf_counts(size: int) -> Array:
    """Counts for words of which only the order is known: Zipf's law, steeper in the tail."""
    rank = np.arange(size) + 2.0
    return 1e8 / (rank * np.sqrt(1 + rank / 10_000))

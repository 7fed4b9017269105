"""Scripts that are written without spaces between words."""

import re
from functools import cache
from typing import Any

lazy import spacy

from ..errors import UnsupLemmaError

# Thai, Lao, Tibetan, Myanmar, Khmer, kana and Han.
SPACELESS = re.compile("[\u0e00-\u0fff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff]")
# Text that was cut into words has a space every few letters; Thai phrases run to dozens.
MAX_LETTERS_PER_SPACE = 12


def lacks_spaces(text: str) -> bool:
    sample = text[:: max(1, len(text) // 20_000)]
    letters = len(SPACELESS.findall(sample))
    return letters > max(len(sample) / 2, MAX_LETTERS_PER_SPACE * sample.count(" "), 4)


def add_spaces(text: str, lang: str) -> str:
    """The same lines, with a space between words."""
    tokenizer = _tokenizer(lang)
    # Sudachi takes at most 49,149 bytes at a time.
    return re.sub(
        r".{1,10000}",
        lambda line: " ".join(token.text for token in tokenizer(line[0]) if not token.is_space),
        text,
    )


@cache
def _tokenizer(lang: str) -> Any:
    # spaCy's default for Chinese gives characters, not words.
    config = {"nlp": {"tokenizer": {"segmenter": "jieba"}}} if lang == "zh" else {}
    try:
        tokenizer = spacy.blank(lang, config=config).tokenizer
        if not isinstance(tokenizer, spacy.tokenizer.Tokenizer):
            return tokenizer
        reason = "it has no word segmenter for that language"
    except ImportError as error:
        reason = str(error).splitlines()[0].rstrip(".")
    raise UnsupLemmaError(
        f"The text has no spaces between words, and spaCy cannot split it for '{lang}': {reason}. "
        "Put spaces between the words first."
    )

"""A user's own words, to label beside those of a table."""

from pathlib import Path

from ..formats.documents import EXTENSIONS, read_corpus
from ..io.reading import Encoding, get_extension
from ..text.tokens import Tokenizer


def read_words(
    path: Path,
    tokenizer: Tokenizer,
    input_format: str | None,
    encoding: Encoding,
    field: str | None,
) -> list[str]:
    """Return the distinct tokens of a word list, a frequency list or a text."""
    if get_extension(path) in EXTENSIONS["csv"] and not field:  # any cell may be a word
        input_format = input_format or "text"
    words: dict[str, None] = {}
    for _, (_, text) in read_corpus([path], input_format, encoding, field):
        for chunk in dict.fromkeys(text.split()):
            words.update(dict.fromkeys(tokenizer.split(chunk)))
    return list(words)

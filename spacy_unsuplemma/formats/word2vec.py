"""Vectors in fastText, word2vec and GloVe text files."""

import re
from collections.abc import Callable, Iterator
from itertools import chain, islice
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ..errors import UnsupLemmaError
from ..io.reading import (
    INVALID_BYTE,
    Encoding,
    get_extension,
    make_decode_error,
    make_line_error,
    read_lines,
)
from ..progress import logger

MAX_WIDTH = 4096
MAX_LINE_LENGTH = 1 << 20
BATCH_ROWS = 10_000
# Rows, width, least and greatest n-gram length, hashes, seed, and the marks around a word.
FLORET_HEADER = re.compile(r"(\d+ ){6}[^\d\s]+ [^\d\s]+")
REMEDY = "The file is cut short or damaged; download or export it again."


def check_width(name: object, width: int) -> None:
    if width > MAX_WIDTH:
        raise UnsupLemmaError(
            f"{name} has vectors of {width:,} dimensions, and the limit is {MAX_WIDTH:,}. "
            "Reduce them first, for example with PCA."
        )


def read_vector_file(
    path: Path, encoding: Encoding, size: int, accepts: Callable[[str], bool] | None = None
) -> tuple[list[str], NDArray[np.float32]]:
    """Read the first `size` entries, or the first `size` for whose word `accepts` is true."""
    undecoded: list[int] = []

    def is_kept(entry: tuple[int, str, str]) -> bool:
        if INVALID_BYTE in entry[1]:
            undecoded.append(entry[0])
            return False
        return accepts is None or accepts(entry[1])

    entries = filter(is_kept, _read_entries(path, encoding))
    words: list[str] = []
    blocks = []
    while batch := list(islice(entries, min(BATCH_ROWS, size - len(words)))):
        words += [word for _, word, _ in batch]
        blocks.append(_parse_vectors(path, batch))
        logger.info(f"Read {len(words):,} vectors")
    # fastText's own files have a few keys that were cut in the middle of a character. In a file
    # of another encoding, most keys that go beyond ASCII are broken.
    if len(undecoded) > max(1, len(words) / 1000, sum(not word.isascii() for word in words)):
        raise make_decode_error(path, undecoded[0], encoding)
    if undecoded:
        logger.warning(
            f"{path}: skipped keys that are not {encoding or 'utf-8'} text: {len(undecoded):,}, "
            f"the first on line {undecoded[0]}."
        )
    if not words:
        raise UnsupLemmaError(f"{path} holds no vectors for this language. Check the path.")
    return words, np.concatenate(blocks)


def _read_entries(path: Path, encoding: Encoding) -> Iterator[tuple[int, str, str]]:
    """Yield each line's number, key and values. A key may hold anything but space and newline."""
    if get_extension(path) in {".bin", ".ftz"}:
        raise UnsupLemmaError(
            f"{path} is a binary model. Use its vectors in text form: fastText publishes a .vec "
            f"beside each .bin, here {path.name.split(get_extension(path))[0]}.vec."
        )
    stripped = (
        (line_number, line.rstrip(" \r\n"))
        for line_number, line in read_lines(
            path, encoding, "\n", MAX_LINE_LENGTH, keep_invalid_bytes=True
        )
    )
    lines: Iterator[tuple[int, str]] = (
        (line_number, line) for line_number, line in stripped if line
    )
    first = next(lines, None)
    if first is None:
        return
    line_number, line = first
    if FLORET_HEADER.fullmatch(line):
        raise UnsupLemmaError(
            f"{path} is a floret table, which holds no words. Make a pipeline of it with `spacy "
            f"init vectors LANG {path} DIRECTORY --mode floret`, and give that as --vectors."
        )
    separator = " " if " " in line else "\t"
    header = re.fullmatch(r"([0-9]{1,12})\s+([0-9]{1,12})", line)
    expected_count, width = map(int, header.groups()) if header else (None, line.count(separator))
    if not header:
        lines = chain([first], lines)
    if width < 2:
        raise make_line_error(
            path, line_number, "expected a word and its vector. Is this a vectors file?"
        )
    check_width(path, width)
    row_count = 0
    for row_count, (line_number, line) in enumerate(lines, 1):  # noqa: B007
        word, _, numbers = line.partition(separator)
        if numbers.count(separator) != width - 1:
            raise make_line_error(
                path, line_number, f"expected a word and {width} numbers. {REMEDY}"
            )
        yield line_number, word, numbers
    if expected_count is not None and row_count < expected_count:
        raise make_line_error(
            path,
            line_number + 1,
            f"the header promises {expected_count:,} rows, found {row_count:,}. {REMEDY}",
        )


def _parse_vectors(path: Path, batch: list[tuple[int, str, str]]) -> NDArray[np.float32]:
    try:
        block = np.loadtxt([numbers for *_, numbers in batch], np.float32, comments=None, ndmin=2)
        if np.isfinite(block).all():
            return block
    except ValueError:
        pass
    if len(batch) > 1:
        for entry in batch:
            _parse_vectors(path, [entry])
    raise make_line_error(path, batch[0][0], f"a value is not a finite number. {REMEDY}")

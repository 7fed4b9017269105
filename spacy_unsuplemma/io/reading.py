"""Reading a file, compressed or not, as numbered lines or chunks of text."""

import codecs
import io
import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Any
lazy import zipfile
lazy from compression.zstd import ZstdError
lazy from lzma import LZMAError
lazy from zlib import error as ZlibError

lazy from smart_open.compression import compression_wrapper

from ..errors import UnsupLemmaError
from ..progress import logger, show_progress
lazy from ..text.terminal import visible

STDIN = Path("-")
BOM = "\ufeff"
# The encoding of the files that --encoding does not apply to.
UTF8_ONLY = "utf-8-sig"
COMPRESSED_SUFFIXES = (".gz", ".bz2", ".xz", ".zst", ".zip")
# Small enough for a chunk's words to stay in the processor's cache.
CHUNK_LENGTH = 1 << 15
MAX_RECORD_LENGTH = 1 << 28
# A file of this many bytes gets a progress bar.
MIN_PROGRESS_SIZE = 1 << 21
# The signatures of zip (so also .docx and .xlsx), PDF, RTF and tar files.
BINARY_SIGNATURE = re.compile(r"PK\x03\x04|%PDF-\d|\{\\rtf|[^\n]{0,256}\0ustar")
# Replaces undecodable bytes. Python decodes ahead of what is read, so its own error has no line
# number. No valid text contains this lone surrogate.
INVALID_BYTE = "\udcff"
ERROR_HANDLER = "unsuplemma.mark"
codecs.register_error(ERROR_HANDLER, lambda error: (INVALID_BYTE, error.end))  # type: ignore[attr-defined]

# The value of --encoding. None means UTF-8, unless the file's format declares another.
Encoding = str | None
# Returns the encoding that the first bytes of a file declare.
DeclarationParser = Callable[[Path, bytes], Encoding]
# Each item has a line number, and text that begins on that line.
Lines = Iterator[tuple[int, str]]


def format_path(path: Path) -> str:
    return "standard input" if path == STDIN else str(path)


def make_line_error(path: Path, line_number: int, problem: str) -> UnsupLemmaError:
    return UnsupLemmaError(f"{format_path(path)}, line {line_number}: {problem}")


def get_extension(path: Path) -> str:
    """Return the extension of the uncompressed content, such as `.txt` for `a.TXT.gz`."""
    inner = path.with_suffix("") if path.suffix.lower() in COMPRESSED_SUFFIXES else path
    return inner.suffix.lower()


@contextmanager
def _open_zip(path: Path, raw: IO[bytes]) -> Iterator[IO[bytes]]:
    try:
        with zipfile.ZipFile(raw) as archive:
            # Directories, and the hidden files that macOS adds, are not content.
            names = [name for name in archive.namelist() if name.split("/")[-1][:1] not in "."]
            if len(names) != 1:
                raise UnsupLemmaError(
                    f"{path} holds {len(names):,} files, not one: {', '.join(names[:5])}. "
                    "Extract it, and give the files that you need."
                )
            with archive.open(names[0]) as member:
                yield member
    except (zipfile.BadZipFile, RuntimeError) as error:  # the latter for a password or a method
        raise OSError(error) from None


class _TrackedFile(io.BufferedReader):
    """Reports the size of each read to `advance`."""

    def __init__(self, raw: Any, advance: Callable[[int], None]) -> None:
        super().__init__(raw)
        self._advance = advance

    def read(self, size: int | None = -1) -> bytes:
        self._advance(len(data := super().read(size)))
        return data

    def read1(self, size: int = -1) -> bytes:
        self._advance(len(data := super().read1(size)))
        return data


@contextmanager
def open_bytes(path: Path) -> Iterator[IO[bytes]]:
    """Open and decompress a file. Only read in the block: any OSError is attributed to `path`."""
    logger.debug(f"Opening {format_path(path)}")
    suffix = path.suffix.lower()
    try:
        with ExitStack() as stack:
            file = sys.stdin.fileno() if path == STDIN else path
            raw = stack.enter_context(open(file, "rb", closefd=path != STDIN))
            if (size := os.fstat(raw.fileno()).st_size) >= MIN_PROGRESS_SIZE:
                advance = stack.enter_context(show_progress(visible(path.name), size))
                raw = _TrackedFile(raw.raw, advance)
            if suffix == ".zip":
                yield stack.enter_context(_open_zip(path, raw))
            elif suffix in COMPRESSED_SUFFIXES:
                yield stack.enter_context(compression_wrapper(raw, "rb", suffix))
            else:
                yield raw
    except (OSError, EOFError, ZlibError, LZMAError, ZstdError) as error:
        cause = getattr(error, "strerror", None) or error
        raise UnsupLemmaError(
            f"Cannot read {format_path(path)}: {cause}. Check the path, and that the file is whole."
        ) from None


@contextmanager
def open_text(
    path: Path,
    encoding: Encoding = UTF8_ONLY,
    newline: str | None = None,
    errors: str = "strict",
    parse_declaration: DeclarationParser | None = None,
) -> Iterator[io.TextIOWrapper]:
    stream: Any
    with open_bytes(path) as stream:
        if encoding is None and parse_declaration:
            stream = io.BufferedReader(stream, CHUNK_LENGTH)
            encoding = parse_declaration(path, stream.peek())
        try:
            text = io.TextIOWrapper(stream, encoding or "utf-8", errors, newline)
        except LookupError:
            raise UnsupLemmaError(
                f"--encoding {encoding} is not a text encoding. Use a name such as cp1250."
            ) from None
        try:
            yield text
        except UnicodeError:
            raise UnsupLemmaError(
                f"{format_path(path)} is {_describe_mismatch(encoding)}"
            ) from None


def _describe_mismatch(encoding: Encoding, example: str = "cp1250") -> str:
    if encoding == UTF8_ONLY:
        return "not utf-8 text. Save it as UTF-8."
    return (
        f"not {encoding or 'utf-8'} text. Save it as UTF-8, or name its encoding, as in "
        f"--encoding {example}."
    )


def make_decode_error(path: Path, line_number: int, encoding: Encoding) -> UnsupLemmaError:
    return make_line_error(path, line_number, f"a byte is {_describe_mismatch(encoding)}")


def _check_is_text(start: str, path: Path, encoding: Encoding) -> None:
    if BINARY_SIGNATURE.match(start):
        raise UnsupLemmaError(
            f"{format_path(path)} is an archive or an office document, not plain text. Extract it, "
            "or save it as text or CSV."
        )
    # Crawled text contains an occasional NUL.
    if start.count("\0") > 1 + len(start) / 50:
        mismatch = _describe_mismatch(encoding, "utf-16")
        raise UnsupLemmaError(f"{format_path(path)} holds NUL characters, so it is {mismatch}")


def read_lines(
    path: Path,
    encoding: Encoding = UTF8_ONLY,
    newline: str | None = None,
    limit: int = MAX_RECORD_LENGTH,
    keep_invalid_bytes: bool = False,
) -> Lines:
    """Yield numbered lines with their endings, and without a byte order mark."""
    with open_text(path, encoding, newline, ERROR_HANDLER) as file:
        for line_number, line in enumerate(iter(lambda: file.readline(limit), ""), 1):
            if line_number == 1:
                _check_is_text(line, path, encoding)
            if len(line) == limit:
                raise make_line_error(
                    path,
                    line_number,
                    f"longer than the limit of {limit:,} characters. Check that this is the "
                    "right file.",
                )
            if INVALID_BYTE in line and not keep_invalid_bytes:
                raise make_decode_error(path, line_number, encoding)
            yield line_number, line.removeprefix(BOM)


def read_chunks(
    path: Path,
    encoding: Encoding,
    by_line: bool = False,
    parse_declaration: DeclarationParser | None = None,
) -> Lines:
    """Yield chunks of bounded size that end between words, each with its first line's number."""
    with open_text(path, encoding, None, ERROR_HANDLER, parse_declaration) as file:
        read = file.readline if by_line else file.read
        line_number, chunk = 1, read(CHUNK_LENGTH).removeprefix(BOM)
        _check_is_text(chunk, path, file.encoding)
        while chunk:
            if INVALID_BYTE in chunk:
                line_number += chunk.count("\n", 0, chunk.index(INVALID_BYTE))
                raise make_decode_error(path, line_number, file.encoding)
            remainder = ""
            if len(chunk) >= CHUNK_LENGTH - 1 and not chunk[-1].isspace():
                parts = chunk.rsplit(None, 1)
                if len(parts) == 2:
                    chunk, remainder = chunk[: -len(parts[1])], parts[1]
            yield line_number, chunk
            line_number += chunk.count("\n")
            chunk = remainder + read(CHUNK_LENGTH)

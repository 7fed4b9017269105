"""Listing and identifying the files under the paths that a user gives."""

import os
import stat
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import IO

from ..errors import UnsupLemmaError
from ..progress import logger
from .reading import STDIN, format_path

StrPath = str | os.PathLike[str]
Paths = StrPath | Sequence[StrPath]
# A device and an inode, which all the names and links of one file share.
FileId = tuple[int, int]
# An unset shell variable must not mean the current directory.
EMPTY_PATH_MESSAGE = "A source's name is empty. Give a path, or leave the option out."


def parse_paths(option: str, value: Paths | None) -> list[Path]:
    """Parse the `value` of an option that takes a path or a list of paths."""
    paths = [value] if isinstance(value, str | os.PathLike) else list(value or [])
    if "" in paths:
        raise UnsupLemmaError(EMPTY_PATH_MESSAGE)
    if value is not None and not paths:
        raise UnsupLemmaError(
            f"The list of `{option}` is empty. Give a path, or leave `{option}` out."
        )
    return [Path(path) for path in paths]


def walk_directory(directory: Path) -> Iterator[tuple[Path, list[Path]]]:
    """Yield each non-hidden directory once, following links, with its non-hidden files."""
    seen = set()
    for parent, children, names in os.walk(directory, onerror=_raise_list_error, followlinks=True):
        real_path = os.path.realpath(parent)
        if real_path in seen:
            children.clear()
            continue
        seen.add(real_path)
        children[:] = sorted(name for name in children if name[0] != ".")
        files = (Path(parent, name) for name in names if name[0] != ".")
        # Reading a pipe would block. A broken link is kept, so that reading it raises an error.
        yield Path(parent), [file for file in files if file.is_file() or not file.exists()]


def _raise_list_error(error: OSError) -> None:
    raise UnsupLemmaError(f"Cannot read {error.filename}: {error.strerror}. Check its permissions.")


def expand_paths(paths: Iterable[Path]) -> list[Path]:
    """List the given files, and the non-hidden files under the given directories, sorted."""
    files = []
    for path in paths:
        if path != STDIN and path.is_dir():
            contents = sorted(file for _, found in walk_directory(path) for file in found)
            if not contents:
                raise UnsupLemmaError(f"{path} holds no files. Check the path.")
            files += contents
        elif path == STDIN or path.exists():
            files.append(path)
        else:
            raise UnsupLemmaError(f"{path} does not exist. Check the path.")
    return files


def drop_repeated_files(files: Iterable[Path], seen: set[object]) -> list[Path]:
    """Keep the first name of each file that is not in `seen`, and add those files to `seen`."""
    kept, repeated = list[Path](), list[Path]()
    for file in files:
        key = get_input_id(file) or os.path.realpath(file)
        (repeated if key in seen else kept).append(file)
        seen.add(key)
    if repeated:
        logger.info(
            f"Files that are reached more than once are read once: {len(repeated):,}, such as "
            f"{format_path(repeated[0])}"
        )
    return kept


def get_input_id(path: Path) -> FileId | None:
    return get_file_id(sys.stdin if path == STDIN else path)


def get_file_id(file: Path | IO[str]) -> FileId | None:
    """Return None for a terminal, a pipe or a missing file, none of which can be overwritten."""
    try:
        status = os.stat(file if isinstance(file, Path) else file.fileno())
    except OSError, ValueError, AttributeError:  # a stream may be closed, replaced or None
        return None
    is_stored = stat.S_ISREG(status.st_mode) or stat.S_ISDIR(status.st_mode)
    # Some network drives on Windows give every file the inode 0.
    return (status.st_dev, status.st_ino) if is_stored and status.st_ino else None

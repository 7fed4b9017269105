"""Temporary directories for staging output, and removal of those that killed processes left."""

import re
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

lazy from filelock import FileLock

PREFIX, SUFFIX = ".unsuplemma.", ".part"
LOCK = "lock"
# The time that a process may take between creating its directory and locking it.
GRACE_SECONDS = 60


@contextmanager
def make_temporary_directory(parent: Path, name: str) -> Iterator[Path]:
    """Yield an empty, private directory under `parent`, for staging the output `name`."""
    with suppress(OSError):  # a directory may be writable but not readable
        for entry in parent.iterdir():
            if is_temporary(entry, name):
                _remove_if_abandoned(entry)
    directory = Path(tempfile.mkdtemp(SUFFIX, PREFIX, parent))
    try:
        with hold_lock(directory / LOCK):
            (directory / "work").mkdir()
            yield directory / "work"
    finally:
        shutil.rmtree(directory, ignore_errors=True)


def is_temporary(path: Path, name: str) -> bool:
    """Whether `path` is one of our temporary paths, which release 0.1.0 named after `name`."""
    pattern = rf"({re.escape(PREFIX)}|\.{re.escape(name)}\.)[a-z0-9_]{{8}}{re.escape(SUFFIX)}"
    return path.name.endswith(SUFFIX) and re.fullmatch(pattern, path.name) is not None


@contextmanager
def hold_lock(path: Path) -> Iterator[None]:
    """Hold a file lock where one is supported. It is released if the process dies."""
    with ExitStack() as stack:
        with suppress(OSError, NotImplementedError):
            stack.enter_context(FileLock(path))
        yield


def _remove_if_abandoned(path: Path) -> None:
    # A lock that is held, or cannot be tried, raises one of these, and the directory stays.
    with suppress(OSError, NotImplementedError):
        if path.is_symlink() or not path.is_dir():
            path.unlink()
            return
        has_content = any(entry.name != LOCK for entry in path.iterdir())
        if has_content or time.time() - path.stat().st_mtime > GRACE_SECONDS:
            with FileLock(path / LOCK, timeout=0):
                pass
            shutil.rmtree(path)

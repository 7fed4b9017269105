"""Atomic writes that preserve a file's owner and permissions."""

import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ..errors import UnsupLemmaError
from .temporary import make_temporary_directory

# Where Linux keeps a file's access control list.
ACL = "system.posix_acl_access"


@contextmanager
def replace_atomically(path: Path) -> Iterator[Path]:
    """Yield a temporary path, which replaces `path` when the block exits normally."""
    if path.exists() and not path.is_file() and not path.is_dir():
        yield path  # a device or a pipe, which cannot be replaced
        return
    target = path.resolve()
    with report_write_errors(path):
        target.parent.mkdir(parents=True, exist_ok=True)
        with make_temporary_directory(target.parent, target.name) as staging:
            yield staging / target.name
            sync_file(staging / target.name)
            replace_file(staging / target.name, target)


def write_bytes(path: Path, data: bytes) -> None:
    with replace_atomically(path) as staging:
        staging.write_bytes(data)


def write_text(path: Path, text: str, encoding: str = "utf-8") -> None:
    with replace_atomically(path) as staging:
        staging.write_text(text, encoding, newline="")


@contextmanager
def report_write_errors(path: Path) -> Iterator[None]:
    """Convert an OSError from writing `path` into an UnsupLemmaError."""
    try:
        yield
    except OSError as error:
        raise UnsupLemmaError(
            f"Cannot write {path}: {error.strerror}. Free some space or choose another path."
        ) from None


def sync_file(file: Path) -> None:
    """Flush `file` to disk, so that a power failure after a rename cannot truncate it."""
    with open(file, "rb+") as opened:
        os.fsync(opened.fileno())


def replace_file(file: Path, target: Path) -> None:
    """Rename a file, giving it the owner and permissions of the one that it replaces."""
    if target.is_file():
        _copy_permissions(target, file)
    os.replace(file, target)


def _copy_permissions(old: Path, new: Path) -> None:
    old_status = old.stat()
    mode = stat.S_IMODE(old_status.st_mode)
    if sys.platform != "win32":
        for owner in ((-1, old_status.st_gid), (old_status.st_uid, -1)):
            with suppress(OSError):
                os.chown(new, *owner)
    if sys.platform == "linux":
        with suppress(OSError):
            os.removexattr(new, ACL)  # inherited from the directory
        with suppress(OSError):
            os.setxattr(new, ACL, os.getxattr(old, ACL))
    if new.stat().st_gid != old_status.st_gid:
        # Members of the new group gain nothing, and those of the old one now count as others.
        shared = mode >> 3 & mode & stat.S_IRWXO
        mode = mode & stat.S_IRWXU | shared << 3 | shared
    new.chmod(mode)

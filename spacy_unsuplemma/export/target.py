"""What defines an export format."""

from collections.abc import Callable
from dataclasses import dataclass

from .servers import Server

# Every set-up file contains this text, after which its checksum is inserted.
CHECKSUM_PLACEHOLDER = "Written by unsuplemma export, checksum"

# Maps each word to its label.
Entries = dict[str, str]


@dataclass(frozen=True)
class Target:
    can_express: Callable[[str, str], bool]
    format_entries: Callable[[Entries], str]
    server: Server | None = None
    # Other programs do not normalize as we do, so they need each word's orthographic variants.
    needs_variants: bool = True
    is_case_sensitive: bool = False


def format_lines(separator: str, entries: Entries) -> str:
    return "".join(f"{word}{separator}{label}\n" for word, label in entries.items())

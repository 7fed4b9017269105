"""Collecting the text of XML or HTML into lines, one for each paragraph, heading or other block."""

import re

from .records import Record

# A longer block is cut at a space, so that memory is bounded.
MAX_BLOCK_LENGTH = 1 << 20
# What may end the first half of a word that a line break divides.
HYPHENS = "-\xad‐‑¬⸗"


class BlockBuilder:
    """Builds lines of text, each with the number of the file's line on which it begins.

    With `by_line`, a block is also cut between any two words that begin on different lines.
    """

    def __init__(self, by_line: bool) -> None:
        self._by_line = by_line
        self._blocks: list[Record] = []
        self._reference = ""
        self._parts: list[str] = []
        self._line_number = self._length = 0
        self._is_joining = False

    def add_text(self, text: str, line_number: int) -> None:
        """Add `text`, which begins on the line `line_number`."""
        if self._is_joining:
            if not (stripped := text.lstrip()):
                return
            line_number += text.count("\n", 0, len(text) - len(stripped))
            text, self._is_joining = stripped, False
        if not self._by_line or text.isspace():
            return self._append(text, line_number)
        for current, line in enumerate(text.split("\n"), line_number):
            if current > line_number:
                self.end_block()
            elif current != self._line_number and self._parts:
                # A tag or a comment spanned lines, perhaps in the middle of a word.
                is_in_word = not self._parts[-1][-1:].isspace()
                word_end = re.split(r"\s", line, maxsplit=1)[0] if is_in_word else ""
                self._append(word_end, current)
                if not (line := line[len(word_end) :]):
                    continue
                self.end_block()
            if line:
                self._append(line, current)

    def set_reference(self, reference: str) -> None:
        """Give the next text `reference` if it begins a block or, with `by_line`, a word."""
        if reference != self._reference and not self._is_joining:
            if not self._parts or (self._by_line and self._parts[-1][-1:].isspace()):
                self.end_block()
                self._reference = reference

    def add_space(self) -> None:
        self.add_text(" ", 0)

    def join_word(self) -> None:
        """Continue the last word with the next text, dropping white space and a hyphen between."""
        while self._parts:
            last = self._parts.pop()
            if kept := last.rstrip().rstrip(HYPHENS).rstrip():
                self._parts.append(kept)
                break
        self._is_joining = True

    def end_block(self) -> None:
        if words := "".join(self._parts).split():
            self._blocks.append(Record(self._line_number, " ".join(words) + "\n", self._reference))
        self._parts, self._length = [], 0

    def pop_blocks(self) -> list[Record]:
        blocks, self._blocks = self._blocks, []
        return blocks

    def _append(self, text: str, line_number: int) -> None:
        if not self._parts:
            if text.isspace():
                return
            self._line_number = line_number + text.count("\n", 0, len(text) - len(text.lstrip()))
        self._parts.append(text)
        self._length += len(text)
        if self._length > MAX_BLOCK_LENGTH:
            text = "".join(self._parts)
            cut = max(text.rfind(" "), text.rfind("\n")) + 1 or len(text)
            self._parts = [text[:cut]]
            self.end_block()
            self._append(text[cut:], line_number)

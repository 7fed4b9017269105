"""The headwords of a Hunspell dictionary, as hunspell(5) describes it.

Lines are split as bytes, because a flag may be a byte that the encoding of the words does not have.
"""

import codecs
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from ..io.reading import COMPRESSED_SUFFIXES, make_line_error, read_lines
from .delimited import MAX_LINE_LENGTH
from .skipped import SkippedRows, SkipReason

# A word, in which `\/` is a slash; its flags; and after a tab or before `po:`, its fields.
ENTRY = re.compile(rb"([^\t]*?)(?:(?<!\\)/([^\t ]*)[^\t]*?)?(\t.*| ..:.*)?")
STEM = re.compile(rb"(?:^|\s)st:(\S+)")
NON_WORD_OPTIONS = b"FORBIDDENWORD", b"ONLYINCOMPOUND"
NEED_AFFIX_OPTIONS = b"NEEDAFFIX", b"PSEUDOROOT"
# Hunspell's names that Python lacks.
CODECS = {"microsoft-cp1251": "cp1251", "tis620-2533": "tis620"}


def get_affix_path(dictionary: Path) -> Path:
    plain = (
        dictionary.with_suffix("")
        if dictionary.suffix.lower() in COMPRESSED_SUFFIXES
        else dictionary
    )
    return plain.with_suffix(".AFF" if plain.suffix.isupper() else ".aff")


def read_dictionary(path: Path, skipped: SkippedRows) -> Iterator[tuple[int, str]]:
    """Yield the line number and headword of each entry that is a word, or that names its stem."""
    affixes = _Affixes(get_affix_path(path))
    for line_number, line in _read_byte_lines(path):
        # A line that begins with a tab has no word, and serves as a comment.
        word, flags, fields = ENTRY.fullmatch(line).groups(b"")  # type: ignore[union-attr]
        if (
            not word.strip()
            or word.startswith(b"#")
            or (line_number == 1 and word.strip().isdigit())
        ):
            continue
        if stem := affixes.get_headword(word.strip().replace(rb"\/", b"/"), flags, fields.strip()):
            try:
                yield line_number, stem.decode(affixes.encoding)
            except UnicodeDecodeError:
                raise make_line_error(
                    path,
                    line_number,
                    f"a byte is not {affixes.encoding} text. Put the dictionary's own "
                    f"{get_affix_path(path).name} beside it, with a SET line that names its "
                    "encoding.",
                ) from None
        else:
            skipped.add(SkipReason.EXCLUDED, line_number)


def _read_byte_lines(path: Path) -> Iterator[tuple[int, bytes]]:
    for line_number, line in read_lines(path, "latin-1", limit=MAX_LINE_LENGTH):
        yield line_number, line.rstrip("\n").encode("latin-1").removeprefix(codecs.BOM_UTF8)


class _Affixes:
    """What an .aff file says of the entries. Without the file, each is a word in UTF-8."""

    def __init__(self, path: Path) -> None:
        lines = [(n, line.split()) for n, line in _read_byte_lines(path)] if path.is_file() else []
        self._options: dict[bytes, list[list[bytes]]] = {}
        self.encoding = "ISO8859-1" if lines else "utf-8"  # the former is Hunspell's default
        for line_number, words in lines:
            if len(words) > 1:
                self._options.setdefault(words[0], []).append(words[1:])
                if words[0] == b"SET":
                    self.encoding = _get_codec(path, line_number, words[1].decode("latin-1"))
        self._flag_type = self._options.get(b"FLAG", [[b""]])[0][0]
        # These two lists begin with their length, so that an alias is an index.
        self._flag_aliases = [words[0] for words in self._options.get(b"AF", [])]
        self._field_aliases = [b" ".join(words) for words in self._options.get(b"AM", [])]
        self._cached_flags = cache(self._parse_flags)
        self._no_word, self._needs_affix = (
            self._get_flags(NON_WORD_OPTIONS),
            self._get_flags(NEED_AFFIX_OPTIONS),
        )
        self._identity_affixes = self._find_identity_affixes()

    def get_headword(self, word: bytes, flags: bytes, fields: bytes) -> bytes | None:
        found = self._cached_flags(flags)
        if found & self._no_word:
            return None
        if stem := STEM.search(_resolve_alias(fields, self._field_aliases)):
            return stem[1]  # feet st:foot
        if found & self._needs_affix and not any(
            word.endswith(affix) or word.startswith(affix)
            for flag in found
            for affix in self._identity_affixes.get(flag, ())
        ):
            return None
        return word

    def _find_identity_affixes(self) -> dict[bytes, set[bytes]]:
        """Map each flag to the affixes whose rules strip and add the same letters.

        An entry that needs an affix is a word after all if it takes one of these, as nearly every
        French entry does.
        """
        found: dict[bytes, set[bytes]] = {}
        for rule in (*self._options.get(b"SFX", []), *self._options.get(b"PFX", [])):
            if len(rule) > 2:
                added, _, further = rule[2].partition(b"/")
                if added == rule[1] and not self._cached_flags(further) & (
                    self._no_word | self._needs_affix
                ):
                    found.setdefault(rule[0], set()).add(b"" if added == b"0" else added)
        return found

    def _get_flags(self, names: tuple[bytes, ...]) -> set[bytes]:
        return {words[0] for name in names for words in self._options.get(name, [])}

    def _parse_flags(self, flags: bytes) -> set[bytes]:
        flags = _resolve_alias(flags, self._flag_aliases)
        if self._flag_type == b"num":
            return set(flags.split(b","))
        flag_pattern = {b"long": b"..", b"UTF-8": rb".[\x80-\xbf]*"}.get(self._flag_type, b".")
        return set(re.findall(flag_pattern, flags))


def _resolve_alias(text: bytes, aliases: list[bytes]) -> bytes:
    is_alias = text.isdigit() and len(text) < 10 and 0 < int(text) < len(aliases)
    return aliases[int(text)] if is_alias else text


def _get_codec(path: Path, line_number: int, name: str) -> str:
    name = CODECS.get(name.lower(), name)
    try:
        b"a".decode(name)
    except LookupError, ValueError:
        raise make_line_error(
            path, line_number, f"the encoding {name} is not supported. Convert both files to UTF-8."
        ) from None
    return name

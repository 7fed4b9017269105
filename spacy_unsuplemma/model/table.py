"""The table: what training makes, and its file.

The file is a line with the format version and a SHA-256 of the rest, a line of JSON with the
metadata, the fingerprint and the size of each section, and the sections, each compressed with zlib.
Sections are unpacked on first use and need only the standard library, which keeps start-up short.
"""

import json
import sys
import zlib
from array import array
from collections.abc import Iterable, Sequence
from enum import IntEnum, IntFlag
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import Any

from ..errors import UnsupLemmaError
from ..text.elision import possible_elisions
from ..text.normalize import Normalizer
from ..text.orthography import Orthography
from ..text.tokens import Tokenizer
from .oov import OovRules
lazy from .distillation import distil_family_rules, distil_lemma_rules

MAGIC = b"unsuplemma"
FORMAT_VERSION = 3
COMPONENT = "unsup_lemmatizer"
FILE_NAME = "table.bin"
LEVELS = ("lemma", "family")
# In the `cases` section: the spelling with its first letter in uppercase.
CAPITALISED = "^"
# Counts are kept as logarithms, in this many steps to a doubling.
COUNT_STEPS = 4
# A form that a user's text shows fewer times than this may be a name or a secret.
MIN_PUBLIC_USES = 3
# The licence of a user's own files.
UNKNOWN_LICENCE = "unknown"
# The kinds of source that give lemmas.
LESSON_KINDS = ("examples", "headwords")


class Origin(IntEnum):
    PUBLIC = 0  # in none of the user's files
    OWN = 1
    RARE = 2  # in the user's text fewer than MIN_PUBLIC_USES times, and from no public source
    LISTED = 3  # as RARE, but among the user's examples or headwords


class Given(IntFlag):
    """What a user's examples, headwords and overrides say of a form."""

    EXAMPLE = 1  # its lemma
    HEADWORD = 2
    CARRIED = 4  # an override of another form changed its label


class Table:
    """One row a form, most frequent first. Rows refer to each other by number."""

    def __init__(self, data: bytes, name: str = "The table") -> None:
        first, _, rest = data.partition(b"\n")
        magic, version, checksum = [*first.split(b" "), b"", b""][:3]
        if magic == MAGIC and version.isdigit() and int(version[:9]) > FORMAT_VERSION:
            raise UnsupLemmaError(
                f"{name} has format {int(version[:9])}, newer than the {FORMAT_VERSION} that this "
                "release reads. Upgrade spacy-unsuplemma."
            )
        if first not in (_first_line(rest, known) for known in range(FORMAT_VERSION, 0, -1)):
            raise UnsupLemmaError(f"{name} is damaged. Train or install the model again.")
        header = json.loads(rest[: rest.index(b"\n")])
        self.data = data
        self.fingerprint: str = header.get("fingerprint") or checksum[:16].decode()
        self.meta: dict[str, Any] = header["meta"]
        self.lang: str = self.meta["lang"]
        self._oov_rules: dict[str, OovRules] = {}
        self._spans = {}
        start = len(data) - sum(header["sections"].values())
        for section, size in header["sections"].items():
            self._spans[section] = slice(start, start + size)
            start += size

    @classmethod
    def build(
        cls,
        meta: dict[str, Any],
        *,
        forms: Sequence[str],
        spellings: Sequence[str],
        lemmas: Iterable[int],
        families: Iterable[int],
        parents: Iterable[int],
        confidences: Iterable[int],
        log_counts: Iterable[int],
        origins: Iterable[int],
        elisions: dict[str, str],
        normalizer: Normalizer,
        cased: Sequence[str] = (),
        encoded_cases: Sequence[str] = (),
        given: Iterable[int] = (),
        oov_rules: dict[str, OovRules] | None = None,
    ) -> Table:
        """See the properties for each column. Give `cased` or its `encoded_cases`."""
        differing = [s if s != form else "" for form, s in zip(forms, spellings, strict=True)]
        sections = {
            "forms": _pack_strings(forms),
            "spellings": _pack_strings(differing),
            "cases": _pack_strings(encoded_cases or encode_cases(spellings, cased)),
            "lemmas": _pack_rows(lemmas),
            "families": _pack_rows(families),
            "parents": _pack_rows(parents),
            "confidences": bytes(confidences),
            "log_counts": bytes(log_counts),
            "origins": bytes(origins),
            "elisions": json.dumps(elisions).encode(),
            "spelling_rules": json.dumps([normalizer.version, normalizer.exceptions]).encode(),
        }
        if any(flags := bytes(given)):
            sections["given"] = flags
        for level, rules in (oov_rules or {}).items():
            sections[f"oov_{level}"] = _pack_rules(rules)
        return cls._from_sections(meta, sections)

    @classmethod
    def _from_sections(cls, meta: dict[str, Any], sections: dict[str, bytes]) -> Table:
        # Of the uncompressed content, because builds of zlib differ in their output.
        digest = sha256(json.dumps([meta, list(map(len, sections.values()))]).encode())
        for section in sections.values():
            digest.update(section)
        packed = {name: zlib.compress(section, 1) for name, section in sections.items()}
        sizes = {name: len(part) for name, part in packed.items()}
        header = {"meta": meta, "fingerprint": digest.hexdigest()[:16], "sections": sizes}
        rest = b"".join([json.dumps(header).encode(), b"\n", *packed.values()])
        return cls(_first_line(rest) + b"\n" + rest)

    def store_oov_rules(self) -> Table:
        """Return a table that holds its OOV rules, so that loading it need not distil them."""
        sections = {name: self._section(name) for name in self._spans}
        for level, rules in self.oov_rules.items():
            sections[f"oov_{level}"] = _pack_rules(rules)
        return self._from_sections(self.meta, sections)

    @classmethod
    def read(cls, path: Path) -> Table:
        try:
            return cls(path.read_bytes(), str(path))
        except OSError as error:
            raise UnsupLemmaError(
                f"Cannot read {path}: {error.strerror}. Train or install the model again."
            ) from None

    def __reduce__(self) -> tuple[Any, ...]:
        return Table, (self.data,)

    def _section(self, name: str) -> bytes:
        return zlib.decompress(self.data[self._spans[name]])

    def _strings(self, name: str) -> list[str]:
        strings = self._section(name).decode().split("\n")
        strings.pop()
        return strings

    def _rows(self, name: str) -> Sequence[int]:
        return _little_endian(array("I", self._section(name)))

    @cached_property
    def forms(self) -> list[str]:
        """Normalised, for lookup."""
        return self._strings("forms")

    @cached_property
    def spellings(self) -> list[str]:
        """In lowercase, as the source spells them. These serve as labels."""
        spellings = self._strings("spellings")
        if not any(spellings):
            return self.forms
        return [spelling or form for spelling, form in zip(spellings, self.forms, strict=True)]

    @cached_property
    def cased(self) -> list[str]:
        """The spellings in their usual case."""
        return decode_cases(self.spellings, self._strings("cases"))

    @cached_property
    def lemmas(self) -> Sequence[int]:
        """The row that names each form's cluster.

        That row may itself be in another cluster: examples can give `saws` the lemma `saw`, and
        `saw` the lemma `see`.
        """
        return self._rows("lemmas")

    @cached_property
    def families(self) -> Sequence[int]:
        """The row that names each form's family."""
        return self._rows("families")

    @cached_property
    def parents(self) -> Sequence[int]:
        """The form's best link: into its cluster, or if it stands alone, the one turned down."""
        return self._rows("parents")

    @cached_property
    def confidences(self) -> bytes:
        """How sure the form's place is, from 0 to 100."""
        return self._section("confidences")

    @cached_property
    def log_counts(self) -> bytes:
        return self._section("log_counts")

    @cached_property
    def origins(self) -> bytes:
        """Each form's `Origin`."""
        if "origins" in self._spans:
            return self._section("origins")
        # Format 1 has only the total counts. Those of a public source are never this low.
        if all(source["licence"] != UNKNOWN_LICENCE for source in self.meta["sources"]):
            return bytes(len(self.forms))
        uses = map(round, map(self.count, range(len(self.forms))))
        return bytes(Origin.RARE if n < MIN_PUBLIC_USES else Origin.OWN for n in uses)

    @cached_property
    def given(self) -> bytes:
        """Each form's `Given`."""
        return self._section("given") if "given" in self._spans else bytes(len(self.forms))

    @cached_property
    def normalizer(self) -> Normalizer:
        """The spelling rules that made the forms."""
        if "spelling_rules" not in self._spans:  # format 1
            return Normalizer(self.lang, 1)
        rules = json.loads(self._section("spelling_rules"))
        return self.orthography.make_normalizer(self.lang, *rules)

    @property
    def orthography(self) -> Orthography:
        return Orthography(**self.meta.get("orthography", {}))

    @cached_property
    def tokenizer(self) -> Tokenizer:
        return self.orthography.make_tokenizer()

    @cached_property
    def elisions(self) -> dict[str, str]:
        """Each elided form, such as `l'`, with its full word."""
        if "elisions" in self._spans:
            return json.loads(self._section("elisions"))
        # Formats 1 and 2 kept them among the rules. Format 1 accepted every possible elision.
        if rules := json.loads(self._section("rules")):
            return rules["lemma"].get("elision", possible_elisions(self.forms))
        return {}

    @property
    def oov_rules(self) -> dict[str, OovRules]:
        """The rules of each level. The paper's method has its own step for OOV words."""
        levels = () if self.meta["method"] == "paper" else LEVELS
        return {level: self.get_oov_rules(level) for level in levels}

    def get_oov_rules(self, level: str) -> OovRules:
        """Read the rules of `level`, or distil them if the table does not hold them."""
        if level not in self._oov_rules:
            if f"oov_{level}" in self._spans:
                self._oov_rules[level] = json.loads(self._section(f"oov_{level}"))
            else:
                self._oov_rules[level] = self._distil_rules(level)
        return self._oov_rules[level]

    def _distil_rules(self, level: str) -> OovRules:
        rows = self._select_sample_rows()
        if level == "lemma":
            return distil_lemma_rules(self.forms, self.lemmas, rows)
        return distil_family_rules(self.forms, self.lemmas, self.families, rows)

    def _select_sample_rows(self) -> list[int]:
        """Return the rows that are a sample of running text.

        A headword that is its cluster's only form is not. A dictionary's headwords outnumber a
        small source's forms, and would teach that no suffix inflects.
        """
        inflected = {lemma for row, lemma in enumerate(self.lemmas) if lemma != row}
        return [
            row
            for row, (lemma, given) in enumerate(zip(self.lemmas, self.given, strict=True))
            if not given & Given.HEADWORD or lemma != row or row in inflected
        ]

    @cached_property
    def rows(self) -> dict[str, int]:
        return {form: row for row, form in enumerate(self.forms)}

    @property
    def lessons(self) -> list[dict[str, Any]]:
        """The sources that taught it. There are none if it was learnt without labels."""
        return [source for source in self.meta["sources"] if source["kind"] in LESSON_KINDS]

    @property
    def taught_by(self) -> str:
        """The kinds of its lessons, as `examples and headwords`."""
        return " and ".join(dict.fromkeys(source["kind"] for source in self.lessons))

    @property
    def overrides(self) -> dict[str, str]:
        """Each form's label, both as the user typed them."""
        return self.meta.get("overrides", {})

    @property
    def licence(self) -> str:
        return "; ".join(dict.fromkeys(source["licence"] for source in self.meta["sources"]))

    def heads(self, level: str) -> Sequence[int]:
        return self.lemmas if level == "lemma" else self.families

    def count(self, row: int) -> float:
        return 2 ** (self.log_counts[row] / COUNT_STEPS)


def _first_line(rest: bytes, version: int = FORMAT_VERSION) -> bytes:
    return b"%s %d %s" % (MAGIC, version, sha256(rest).hexdigest().encode())


def _capitalise(word: str) -> str:
    return word[:1].upper() + word[1:]


def encode_cases(spellings: Sequence[str], cased: Sequence[str]) -> list[str]:
    return [
        "" if usual == lower else CAPITALISED if usual == _capitalise(lower) else usual
        for lower, usual in zip(spellings, cased, strict=True)
    ]


def decode_cases(spellings: Sequence[str], cases: Sequence[str]) -> list[str]:
    return [
        _capitalise(spelling) if case == CAPITALISED else case or spelling
        for spelling, case in zip(spellings, cases, strict=True)
    ]


def _pack_strings(strings: Iterable[str]) -> bytes:
    return "\n".join([*strings, ""]).encode()


def _pack_rules(rules: OovRules) -> bytes:
    return json.dumps(rules, ensure_ascii=False, separators=(",", ":")).encode()


def _pack_rows(rows: Iterable[int]) -> bytes:
    return _little_endian(array("I", rows)).tobytes()


def _little_endian(numbers: array[int]) -> array[int]:
    if sys.byteorder == "big":
        numbers.byteswap()
    return numbers

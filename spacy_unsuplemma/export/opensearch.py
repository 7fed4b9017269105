"""The body of an OpenSearch index whose analyzer gives the terms of `Lemmatizer.analyze`."""

import json
import re
from functools import partial
from pathlib import Path
from typing import Any
from unicodedata import normalize

from ..model.table import Table
from ..text.tokens import ACCENTS_AS_QUOTES
from .servers import (
    Server,
    expand_property,
    get_basic_plane,
    make_clitic_pattern,
    make_spelling_replacements,
)
from .target import CHECKSUM_PLACEHOLDER, Target, format_lines

# Lucene refuses a whole document for one term of over 32,766 bytes. A Java character takes up to 3.
MAX_TERM_LENGTH = 32_766 // 3
FLAG_LETTERS = r"\x{1f1e6}-\x{1f1ff}"
# Properties that Java lacks and that are too large to list, each with the nearest that it has.
NEAREST_IN_JAVA = {
    "WB=ALetter": r"\p{L}",
    "WB=Extend": r"\p{M}\u200c",
    "Extended_Pictographic": rf"\p{{So}}&&[^{FLAG_LETTERS}]",
    "Emoji_Modifier": r"\x{1f3fb}-\x{1f3ff}",
    "Regional_Indicator": FLAG_LETTERS,
}


def can_express(word: str, label: str) -> bool:
    # A line is split at => and at commas, and one that begins with # is a comment.
    line = f"{word} {label}"
    has_syntax = "=>" in line or "," in line or line.startswith("#")
    return not has_syntax and word.lower().split() == [word]


def _make_token_pattern(table: Table) -> str:
    """The tokens of `table` that are not punctuation, in Java's syntax."""
    java = re.sub(
        r"\\p\{([\w=]{3,})\}",
        lambda found: f"[{NEAREST_IN_JAVA.get(found[1]) or expand_property(found[0])}]",
        table.tokenizer.address_or_word,
    )
    java = re.sub(r"\\U(\w{8})", r"\\x{\1}", java)
    # Java looks behind only a bounded way, and these are the marks on one letter.
    java = java.replace("]*)", "]{0,9})")
    # The first choice only saves time: most tokens are letters with a space after them.
    return rf"(?U)\p{{L}}++(?!\S)|{java}|[^\s\p{{P}}\p{{C}}\p{{M}}{ACCENTS_AS_QUOTES}]"


def _make_nfc_mappings(table: Table) -> list[str]:
    """Rules that put the table's letters in NFC, for which OpenSearch would need a plugin."""
    letters = set("".join(table.spellings))
    letters |= {*"".join(letters).upper(), "İ"}
    rules = {}
    for character in filter(str.isalpha, get_basic_plane()):
        composed = normalize("NFC", character)
        if letters.issuperset(composed):
            for other in (character, normalize("NFD", character)):
                if other != composed:
                    rules[other] = composed
    return [f"{other}=>{composed}" for other, composed in rules.items()]


def _make_replace_filter(pattern: str, text: str) -> dict[str, str]:
    replacement = text.replace(r"\1", "$1")
    return {"type": "pattern_replace", "pattern": f"(?U){pattern}", "replacement": replacement}


def _get_rules_path(list_file: Path) -> str:
    return f"analysis/{list_file.name}"


def format_index_body(table: Table, list_file: Path) -> str:
    steps = enumerate(make_spelling_replacements(table.normalizer), 1)
    spelling = {f"spelling_{number}": _make_replace_filter(*step) for number, step in steps}
    filters: dict[str, Any] = {
        **spelling,
        "indexable": {"type": "length", "min": 1, "max": MAX_TERM_LENGTH},
        "lemmas": {"type": "stemmer_override", "rules_path": _get_rules_path(list_file)},
        "clitic": _make_replace_filter(make_clitic_pattern("'"), ""),
        # `lemmas` marks each word that it finds as a keyword.
        "unlisted": {
            "type": "condition",
            "script": {"source": "!token.isKeyword()"},
            "filter": ["clitic", "lemmas"],
        },
    }
    has_clitics = "'" not in table.orthography.letters
    compositions = _make_nfc_mappings(table)
    char_filters = {"nfc": {"type": "mapping", "mappings": compositions}} if compositions else {}
    analyzer = {
        "char_filter": list(char_filters),
        "tokenizer": "words",
        "filter": [*spelling, "lowercase", "indexable", "lemmas", *["unlisted"] * has_clitics],
    }
    analysis = {
        "analyzer": {"lemmas": analyzer},
        "char_filter": char_filters,
        "tokenizer": {
            "words": {"type": "pattern", "group": 0, "pattern": _make_token_pattern(table)}
        },
        "filter": filters,
    }
    mappings = {
        "_meta": {"origin": CHECKSUM_PLACEHOLDER},
        "properties": {"text": {"type": "text", "analyzer": "lemmas"}},
    }
    return json.dumps({"mappings": mappings, "settings": {"analysis": analysis}}, indent=2) + "\n"


def _get_install_path(list_file: Path) -> str:
    return f"config/{_get_rules_path(list_file)}"


SERVER = Server(".json", format_index_body, _get_install_path, make_spelling_replacements)
TARGET = Target(can_express, partial(format_lines, " => "), SERVER)

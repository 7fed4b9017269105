"""SQL for a PostgreSQL text search configuration that gives the terms of `Lemmatizer.analyze`.

PostgreSQL's parser cannot be configured, so a function respells the text before it is parsed.
"""

import re
from functools import partial
from pathlib import Path

from ..model.table import Table
from ..text.normalize import Normalizer
from .servers import Replacement, Server, make_clitic_pattern, make_spelling_replacements
from .target import CHECKSUM_PLACEHOLDER, Target, format_lines

MAX_NAME_LENGTH = 63
APOSTROPHE = "\u02bc"
HYPHEN = "\u02c9"
# The parser cuts a word at these signs, so each becomes a modifier letter that looks like it.
SIGNS_IN_WORDS = [
    Replacement(r"(\w)'(?=\w)", rf"\1{APOSTROPHE}"),
    Replacement(r'([\u05d0-\u05ea])"(?=[\u05d0-\u05ea])', "\\1\u02ba"),
    Replacement(r"(\w)\u00b7(?=\w)", "\\1\u02d1"),
    Replacement(r"([0-9])-(?=[^\W0-9])", f"\\1{HYPHEN}"),
    Replacement(r"([^\W0-9])-(?=[0-9])", f"\\1{HYPHEN}"),
]
# The parser takes `and/or` for a file name, and skips whatever looks like an HTML tag or entity.
SEPARATORS = Replacement("[/<&]", " ")
# Sets off each word that has an apostrophe. It is invisible, so a respelt text has none of its own.
MARK = "\u2063"
MARK_WORDS = Replacement(rf"(\w[\w-]*{APOSTROPHE}[\w-]*)", rf"{MARK}\1{MARK}")

SETUP = """\
-- {checksum}
-- Needs PostgreSQL 14 or later, a UTF-8 locale, and the word list at {install_path}.
SET standard_conforming_strings = on;

DO $$ BEGIN
    CREATE TEXT SEARCH DICTIONARY "{name}" (TEMPLATE = synonym, SYNONYMS = '{name}');
    CREATE TEXT SEARCH CONFIGURATION "{name}" (COPY = simple);
EXCEPTION WHEN unique_violation OR duplicate_object THEN
    -- This makes open sessions read the list again.
    ALTER TEXT SEARCH DICTIONARY "{name}" (SYNONYMS = '{name}');
END $$;

ALTER TEXT SEARCH CONFIGURATION "{name}"
    ALTER MAPPING FOR asciiword, word, numword, asciihword, hword, numhword,
        hword_asciipart, hword_part, hword_numpart
    WITH "{name}", simple;

-- Respells a document or a query. A word with an apostrophe that the list lacks loses its clitic.
CREATE OR REPLACE FUNCTION "{name}"(original text) RETURNS text
LANGUAGE sql IMMUTABLE STRICT PARALLEL SAFE
RETURN (
    SELECT string_agg(
        CASE WHEN strpos(piece, {apostrophe}) > 0 AND ts_lexize('"{name}"', piece) IS NULL
            THEN regexp_replace(piece, {clitic}, '', 'g')
            ELSE piece
        END, '' ORDER BY position)
    FROM string_to_table(
        {respelt},
        {mark}
    ) WITH ORDINALITY AS pieces (piece, position)
);
"""


def can_express(word: str, label: str) -> bool:
    # A line is split at white space and lowercased, and a final * asks for prefix search.
    line = f"{word} {label}"
    return len(line.split()) == 2 and line == line.lower() and not label.endswith("*")


def _make_replacements(normalizer: Normalizer) -> list[Replacement]:
    return [*make_spelling_replacements(normalizer), SEPARATORS, *SIGNS_IN_WORDS]


def _get_dictionary_name(list_file: Path) -> str:
    """PostgreSQL allows only these characters in the name of a dictionary's file."""
    return re.sub("[^a-z0-9_]", "_", list_file.stem.lower())[:MAX_NAME_LENGTH]


def _get_install_path(list_file: Path) -> str:
    return f"tsearch_data/{_get_dictionary_name(list_file)}.syn"


def _quote_literal(text: str) -> str:
    """Quote `text` in ASCII, so that no editor or client encoding can change it."""
    quoted = text.replace("'", "''")
    if text.isascii():
        return f"'{quoted}'"
    escaped = quoted.encode("unicode_escape").decode().replace(r"\x", r"\u00")
    return f"E'{escaped}'"


def format_setup_sql(table: Table, list_file: Path) -> str:
    steps = [*_make_replacements(table.normalizer), MARK_WORDS]
    calls = (
        f",\n            {_quote_literal(old)}, {_quote_literal(new)}, 'g')" for old, new in steps
    )
    return SETUP.format(
        checksum=CHECKSUM_PLACEHOLDER,
        name=_get_dictionary_name(list_file),
        install_path=_get_install_path(list_file),
        respelt="regexp_replace(" * len(steps) + "normalize(original, NFC)" + "".join(calls),
        apostrophe=_quote_literal(APOSTROPHE),
        clitic=_quote_literal(make_clitic_pattern(APOSTROPHE)),
        mark=_quote_literal(MARK),
    )


SERVER = Server(".sql", format_setup_sql, _get_install_path, _make_replacements)
TARGET = Target(can_express, partial(format_lines, " "), SERVER)

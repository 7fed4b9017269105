"""The file of a default table, which stores only what wordfreq's list lacks.

Its first line has its checksum and that of the weights that built it. An xz stream follows, of a
line of JSON and then the columns, with a form feed between columns and a line for each row. A word
is stored as an edit script from a word that is already known. Most columns are sorted by reversed
spelling, which puts equal scripts side by side.
"""

import json
import lzma
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import compress, count, islice
from math import log2
from pathlib import Path
from zlib import crc32

from ..errors import UnsupLemmaError
from ..formats.wordfreq import get_band_count, read_bands
from ..model.table import COUNT_STEPS, Table
from ..text.normalize import Normalizer

COLUMN_SEPARATOR = "\f"
# In the column of forms: a word of wordfreq's that the table lacks.
OMITTED = "-"
# A confidence is stored as a letter, in steps of this many percent.
CONFIDENCE_STEP = 5
CONFIDENCE_CODES = bytes.maketrans(b"abcdefghijklmnopqrstu", bytes(range(0, 101, CONFIDENCE_STEP)))


def read_words(wordlist: Path, band_count: int) -> tuple[list[str], bytearray]:
    """Return the words of the first `band_count` bands, and their `Table.log_counts`."""
    words: list[str] = []
    log_counts = bytearray()
    for centibels, band in enumerate(islice(read_bands(wordlist), band_count)):
        words += band
        log_counts += bytes([round(COUNT_STEPS * log2(get_band_count(centibels)))]) * len(band)
    return words, log_counts


def map_lines(function: Callable[[str], str], words: Sequence[str]) -> list[str]:
    """Apply a function of characters to all non-ASCII `words` in one call."""
    rows = [row for row, word in enumerate(words) if not word.isascii()]
    # With the final newline, a single word cannot match an exception of `Normalizer.fold`.
    before = "\n".join([*(words[row] for row in rows), ""])
    mapped = list(words)
    if (after := function(before)) != before:
        for row, word in zip(rows, after.split("\n")[:-1], strict=True):
            mapped[row] = word
    return mapped


def sort_by_ending(forms: Sequence[str]) -> list[int]:
    # UTF-8 preserves the order of code points, and Latin-1 strings are the fastest to sort.
    keys = "\n".join(forms)[::-1].encode().decode("latin-1").split("\n")
    keys.reverse()
    return sorted(range(len(forms)), key=keys.__getitem__)


def compute_checksum(words: Sequence[str]) -> int:
    return crc32("\n".join(words).encode())


@cache
def parse_script(script: str) -> tuple[slice, str]:
    """A script has the letters to drop at each end and those to append: `0 3 a`."""
    front, back, added = script.split(" ", 2)
    return slice(int(front), -int(back) or None), added


def iterate_edits(
    words: Sequence[str], scripts: Sequence[str], rows: Iterable[int]
) -> Iterator[tuple[int, str]]:
    """Yield the row and the edited word for each non-empty script. `rows` has each script's row."""
    for row, script in zip(compress(rows, scripts), filter(None, scripts), strict=True):
        stem, added = parse_script(script)
        yield row, words[row][stem] + added


def apply_scripts(words: list[str], scripts: Sequence[str], rows: Iterable[int]) -> None:
    for row, word in iterate_edits(words, scripts, rows):
        words[row] = word


def unpack_table(data: bytes, wordlist: Path, lang: str) -> Table:
    """Combine a packed table with wordfreq's file `wordlist`, as the table of `lang`."""
    first, *texts = lzma.decompress(data.partition(b"\n")[2]).decode().split(COLUMN_SEPARATOR)
    header = json.loads(first)
    form_scripts, *sorted_columns, parent_scripts = (text.split("\n") for text in texts)
    normalizer = Normalizer(lang, exceptions=header["exceptions"])
    words, word_counts = read_words(wordlist, header["band_count"])
    if compute_checksum(words) != header["wordfreq_checksum"]:
        raise UnsupLemmaError(
            f"The default table of '{lang}' needs {header['meta']['sources'][0]['name']}, but "
            f"{wordlist} has other words. Install that version of wordfreq."
        )
    is_kept = [script != OMITTED for script in form_scripts]
    forms = map_lines(normalizer.fold, list(compress(words, is_kept)))
    apply_scripts(forms, list(compress(form_scripts, is_kept)), count())

    order = sort_by_ending(forms)
    lemma_scripts, family_scripts, spelling_scripts, case_codes, confidence_codes = sorted_columns
    lemmas = list(range(len(forms)))
    rows = dict(zip(forms, lemmas, strict=True))
    generated = {}
    for row, label in iterate_edits(forms, lemma_scripts, order):
        if (lemma := rows.get(label)) is None:
            generated[row] = label
        else:
            lemmas[row] = lemma
    # The rows of generated lemmas follow those of wordfreq's words, in every column.
    for row in sorted(generated):
        lemmas[row] = rows.setdefault(generated[row], len(rows))
    lemmas += range(len(forms), len(rows))
    order += range(len(forms), len(rows))
    forms = list(rows)

    families, parents = list(rows.values()), lemmas.copy()
    for row, name in iterate_edits(forms, family_scripts, order):
        families[row] = rows[name]
    parents[: len(parent_scripts)] = range(len(parent_scripts))
    for row, name in iterate_edits(forms, parent_scripts, count()):
        parents[row] = rows[name]
    spellings = map_lines(normalizer.unfold, forms)
    apply_scripts(spellings, spelling_scripts, order)
    cases, confidences = [""] * len(forms), bytearray(len(forms))
    for row, case, code in zip(order, case_codes, "".join(confidence_codes).encode(), strict=True):
        cases[row], confidences[row] = case, code
    return Table.build(
        header["meta"] | {"lang": lang},
        forms=forms,
        spellings=spellings,
        encoded_cases=cases,
        lemmas=lemmas,
        families=map(families.__getitem__, lemmas),
        parents=parents,
        confidences=confidences.translate(CONFIDENCE_CODES),
        log_counts=bytes(compress(word_counts, is_kept)).ljust(len(forms), b"\0"),
        origins=bytes(len(forms)),
        elisions=header["elisions"],
        normalizer=normalizer,
        oov_rules=header["oov_rules"],
    )

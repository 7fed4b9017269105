"""Writing the file of a default table, which `store/packed.py` describes and reads."""

import json
import lzma
from collections.abc import Sequence
from hashlib import sha256

from rapidfuzz.distance import Prefix

from spacy_unsuplemma.formats.wordfreq import read_bands
from spacy_unsuplemma.model.table import Table, encode_cases
from spacy_unsuplemma.store.installed import find_wordfreq_file
from spacy_unsuplemma.store.packed import (
    COLUMN_SEPARATOR,
    CONFIDENCE_STEP,
    OMITTED,
    compute_checksum,
    map_lines,
    read_words,
    sort_by_ending,
    unpack_table,
)

# `inspect` shows each form's closest link for this many forms. The others link to their lemma.
PARENT_COUNT = 30_000
MAX_DROPPED_PREFIX = 6


def make_script(word: str, target: str) -> str:
    """Return the edit script that keeps the most letters of `word`."""
    if word == target:
        return ""
    starts = range(min(len(word), MAX_DROPPED_PREFIX + 1))
    front = max(starts, key=lambda start: Prefix.similarity(word[start:], target))
    shared = Prefix.similarity(word[front:], target)
    return f"{front} {len(word) - front - shared} {target[shared:]}"


def pack_table(table: Table, weights_checksum: str) -> bytes:
    """Pack a table whose only source of forms is wordfreq's list, and verify the result."""
    wordlist, normalizer = find_wordfreq_file(table.lang), table.normalizer
    assert wordlist is not None
    # Generated lemmas have no count.
    remaining = {form: row for row, form in enumerate(table.forms) if table.log_counts[row]}
    rows, form_scripts, band_count = [], [], 0
    for band in read_bands(wordlist):
        if not remaining:
            break
        band_count += 1
        for word, folded in zip(band, map_lines(normalizer.fold, band), strict=True):
            form = normalizer(normalizer.unfold(word))
            if form in remaining:
                rows.append(remaining.pop(form))
                form_scripts.append(make_script(folded, form))
            else:
                form_scripts.append(OMITTED)
    word_count = len(rows)
    order = sort_by_ending([table.forms[row] for row in rows])
    rows = list(dict.fromkeys([*rows, *map(table.lemmas.__getitem__, rows)]))
    order += range(word_count, len(rows))
    forms, spellings, cased = (
        [column[row] for row in rows] for column in (table.forms, table.spellings, table.cased)
    )
    labels = [table.forms[table.lemmas[row]] for row in rows]
    lemma_forms = set(labels)
    families = [table.forms[table.families[row]] for row in rows]

    def sort_column(column: Sequence[str]) -> list[str]:
        return [column[index] for index in order[: len(column)]]

    def make_scripts(words: Sequence[str], targets: Sequence[str]) -> list[str]:
        return list(map(make_script, words, targets, strict=True))

    lemma_families = [f if x in lemma_forms else x for x, f in zip(forms, families, strict=True)]
    columns = [
        make_scripts(forms[:word_count], labels[:word_count]),
        make_scripts(forms, lemma_families),
        make_scripts(map_lines(normalizer.unfold, forms), spellings),
        encode_cases(spellings, cased),
        [chr(ord("a") + round(table.confidences[row] / CONFIDENCE_STEP)) for row in rows],
    ]
    parents = [table.forms[table.parents[row]] for row in rows[:PARENT_COUNT]]
    header = {
        "meta": table.meta,
        "band_count": band_count,
        "wordfreq_checksum": compute_checksum(read_words(wordlist, band_count)[0]),
        "exceptions": normalizer.exceptions,
        "elisions": table.elisions,
        "oov_rules": table.oov_rules,
    }
    texts = [form_scripts, *map(sort_column, columns), make_scripts(forms[:PARENT_COUNT], parents)]
    parts = [json.dumps(header, ensure_ascii=False), *map("\n".join, texts)]
    payload = lzma.compress(COLUMN_SEPARATOR.join(parts).encode(), preset=6 | lzma.PRESET_EXTREME)
    data = f"{sha256(payload).hexdigest()[:16]} {weights_checksum}\n".encode() + payload

    unpacked = unpack_table(data, wordlist, table.lang)
    assert (unpacked.forms, unpacked.spellings, unpacked.cased) == (forms, spellings, cased)
    assert [forms[row] for row in unpacked.lemmas] == labels
    assert [forms[row] for row in unpacked.families] == families
    return data

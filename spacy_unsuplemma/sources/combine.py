"""Sources to one vocabulary."""

from collections.abc import Sequence
from zlib import crc32

import numpy as np

from ..model.table import MIN_PUBLIC_USES, UNKNOWN_LICENCE, Origin
from ..text.normalize import Normalizer, is_table_word
from ..text.orthography import STANDARD, Orthography
from .variants import find_spelling_exceptions
from .vocabulary import DROPPED, MARK, STOP, Array, Known, Source, Vocabulary, usual_spelling

# An order that is not one of frequency correlates with counts by about 0.
MIN_AGREEMENT = 0.25
MIN_SHARED = 1000


def combine(
    lang: str,
    sources: Sequence[Source],
    size: int,
    as_in_paper: bool = False,
    orthography: Orthography = STANDARD,
) -> Vocabulary:
    """Add up the sources' counts by form, and keep the `size` most frequent that are words.

    A form takes the vector of its most frequent spelling. With `as_in_paper` a lowercase
    spelling wins, and the vectors alone give the forms and their order.
    """
    exceptions = find_spelling_exceptions(orthography.make_normalizer(lang), sources)
    normalizer = orthography.make_normalizer(lang, exceptions=exceptions)
    ids = {"": 0}
    form_ids = [
        np.array([ids.setdefault(form, len(ids)) for form in map(normalizer, s.words)], int)
        for s in sources
    ]
    names = list(ids)
    is_word = np.fromiter(map(is_table_word, names), bool, len(names))
    totals = [
        np.bincount(source_ids, source.counts, len(ids)) * is_word
        for source, source_ids in zip(sources, form_ids, strict=True)
    ]
    counted, ranked = np.zeros(len(ids)), np.zeros(len(ids))
    for source, total in zip(sources, totals, strict=True):
        (ranked if source.kind == "vectors" else counted)[:] += total
    if as_in_paper and ranked.any():
        counts = ranked
    else:
        counts = counted + ranked if _order_helps(counted, ranked) else counted
    # Ties go by a hash, not by the order of the input or of the alphabet.
    order = np.lexsort((_scrambled(names), -counts))[: min(size, np.count_nonzero(counts))]
    row_of = np.full(len(ids), -1)
    row_of[order] = np.arange(len(order))

    spellings = [""] * len(order)
    vectors = borrowed = text = capitalised = None
    known = {}
    # wordfreq shows no case, so it spells only the words that no other source has.
    by_precedence = sorted(
        zip(sources, form_ids, strict=True), key=lambda s: s[0].kind != "wordfreq"
    )
    for source, source_ids in by_precedence:
        rows = row_of[source_ids]
        if source.known:
            for row, word, given in zip(rows.tolist(), source.words, source.known, strict=True):
                known[row] = Known(normalizer(given[0]), normalizer(given[1]), word)
            known.pop(-1, None)
            continue
        _spell(spellings, source, rows, normalizer)
        if source.vectors is not None:
            vectors, borrowed = _align(source, rows, len(order), as_in_paper)
        if source.sequence is not None:
            # The codes are negative, and so index the end of these arrays.
            text = np.append(rows, [MARK, STOP, DROPPED]).astype(np.int32)[source.sequence]
            capitals = [word[0].isupper() for word in source.words]
            capitalised = np.array([*capitals, False, False, False])[source.sequence]
    forms = [names[i] for i in order.tolist()]
    described = [source.describe() for source in sources]
    return Vocabulary(
        lang,
        forms,
        spellings,
        counts[order],
        described,
        vectors,
        borrowed,
        text,
        capitalised,
        origins=_find_origins(
            sources, [row_of[i] for i in form_ids], len(forms), counts is not counted
        ),
        exceptions=normalizer.select_exceptions(forms),
        orthography=orthography,
        known=known,
    )


def _find_origins(
    sources: Sequence[Source], source_rows: list[Array], size: int, vectors_give_words: bool
) -> Array:
    """`source_rows` has the vocabulary row of each word of each source, or -1."""
    own, public, uses = np.zeros(size, bool), np.zeros(size, bool), np.zeros(size)
    for source, rows in zip(sources, source_rows, strict=True):
        counts = source.counts if source.min_uses is None else source.min_uses
        total = np.bincount(rows + 1, counts, size + 1)[1:]
        if source.licence == UNKNOWN_LICENCE:
            own |= total > 0
            if source.kind != "vectors":
                uses = np.maximum(uses, total)  # a text and a list may count the same uses
        elif source.kind != "vectors" or vectors_give_words:
            public |= total > 0
    rare = (uses > 0) & (uses < MIN_PUBLIC_USES) & ~public
    return np.select([rare, own], [Origin.RARE, Origin.OWN], Origin.PUBLIC).astype(np.uint8)


def _order_helps(counted: Array, ranked: Array) -> bool:
    """Whether the order of the vectors is one of frequency, and reaches about as far as counts."""
    shared = np.flatnonzero((counted > 0) & (ranked > 0))
    if np.count_nonzero(ranked) < np.count_nonzero(counted) / 2:
        return False
    if len(shared) < MIN_SHARED or not np.ptp(counted[shared]):
        return True
    return np.corrcoef(np.log(counted[shared]), np.log(ranked[shared]))[0, 1] > MIN_AGREEMENT


def _scrambled(names: list[str]) -> Array:
    return np.fromiter(map(crc32, map(str.encode, names)), np.uint32, len(names))


def _spell(spellings: list[str], source: Source, rows: Array, normalizer: Normalizer) -> None:
    kept = np.flatnonzero(rows >= 0)
    alone = np.bincount(rows[kept])[rows[kept]] == 1
    words = source.words
    for entry, row in zip(kept[alone].tolist(), rows[kept[alone]].tolist(), strict=True):
        spellings[row] = normalizer.tidy(words[entry])
    variants: dict[int, dict[str, float]] = {}
    shared = kept[~alone]
    for entry, row, count in zip(
        shared.tolist(), rows[shared].tolist(), source.counts[shared].tolist(), strict=True
    ):
        seen = variants.setdefault(row, {})
        seen[words[entry]] = seen.get(words[entry], 0) + count
    for row, seen in variants.items():
        spellings[row] = usual_spelling(sorted(seen.items()), normalizer)


def _align(source: Source, rows: Array, size: int, as_in_paper: bool) -> tuple[Array, Array]:
    assert source.vectors is not None and source.rows is not None
    entries = np.flatnonzero(rows >= 0)
    if as_in_paper:
        capital = np.array([source.words[i] != source.words[i].lower() for i in entries], bool)
        entries = entries[np.argsort(capital, kind="stable")]
    covered, first = np.unique(rows[entries], return_index=True)
    vectors = np.zeros((size, source.vectors.shape[1]), np.float32)
    vectors[covered] = source.vectors[source.rows[entries[first]]]
    borrowed = np.zeros(size, bool)
    if source.borrowed is not None:
        borrowed[covered] = source.borrowed[entries[first]]
    return vectors, borrowed

"""Reading whichever sources were given."""

from collections import Counter
from functools import partial
from itertools import compress
from pathlib import Path

import numpy as np
lazy from spacy.language import Language

from ..errors import UnsupLemmaError
from ..formats.documents import make_no_words_error
from ..io.reading import Encoding, format_path
from ..model.table import UNKNOWN_LICENCE
from ..progress import logger
from ..text.normalize import Normalizer, is_table_word
from ..text.orthography import STANDARD, Orthography
from .combine import combine
from .counts import read_counts
from .supervision import Supervision
from .text import Corpus, count_words
from .vectors import read_vectors
from .vocabulary import Source
from .wordlists import read_wordfreq

# Vectors for this many words are of the whole language, not of one user's field.
GENERAL_VECTORS = 20_000


def load_sources(
    lang: str,
    size: int,
    vectors: str | Path | Language | None = None,
    text: Corpus | None = None,
    counts: Path | None = None,
    encoding: Encoding = None,
    jobs: int = -1,
    wordlist_from: float = GENERAL_VECTORS,
    supervision: Supervision | None = None,
    orthography: Orthography = STANDARD,
) -> list[Source]:
    """Return the sources with counts, then the vectors. Given none, use wordfreq or the examples.

    Vectors give ranks at best. So when they come alone, wordfreq's list adds its frequencies if
    they hold `wordlist_from` words, or if they took their words or their order from it.
    """
    sources, normalizer = [], orthography.make_normalizer(lang)
    if counts:
        logger.info(f"Reading {counts}")
        source = read_counts(counts, normalizer, encoding)
        sources.append(_require_words(source, normalizer, format_path(counts)))
    if text:
        logger.info("Counting words")
        source = count_words(text, lang, orthography.make_tokenizer(), size, jobs)
        sources.append(_require_words(source, normalizer, ", ".join(map(format_path, text.paths))))
    counted = sources or list(filter(None, [read_wordfreq(lang, size)]))
    if vectors is None:
        if counted:
            return counted
        if supervision and supervision.examples:
            logger.info("No other source was given, so only the examples' own words are used")
            return [make_example_source(supervision)]
        raise UnsupLemmaError(
            f"wordfreq has no list for '{lang}'. Give a source: --text, --counts or --vectors. "
            "Failing those, --examples will do."
        )
    logger.info("Reading vectors")
    vector_source = read_vectors(
        vectors, lang, size, encoding, partial(_rank_words, lang, counted, size)
    )
    _require_words(
        vector_source,
        normalizer,
        str(vectors) if isinstance(vectors, str | Path) else "the vectors",
    )
    with_wordlist = vector_source.ordered_by_counts or len(vector_source.words) >= wordlist_from
    return [*(counted if with_wordlist else sources), vector_source]


def make_example_source(supervision: Supervision) -> Source:
    uses: Counter[str] = Counter()
    for (form, _), count in supervision.examples.items():
        uses[form] += round(count)
    uses.update({lemma: 1 for _, lemma in supervision.examples if lemma not in uses})
    counts = np.fromiter(uses.values(), float)
    return Source("counts", "the words of the examples", UNKNOWN_LICENCE, list(uses), counts)


def _require_words(source: Source, normalizer: Normalizer, name: str) -> Source:
    """A source of nothing but numbers, addresses or counts of 0 would give an empty model."""
    forms = map(normalizer, compress(source.words, source.counts))
    if not any(map(is_table_word, forms)):
        raise make_no_words_error(name)
    return source


def _rank_words(lang: str, counted: list[Source], size: int) -> list[str]:
    return combine(lang, counted, size).spellings

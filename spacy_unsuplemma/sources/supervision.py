"""The examples and headwords that a user gives."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Any

import numpy as np

from ..errors import UnsupLemmaError
from ..model.table import Origin
from ..progress import logger
from ..text.marks import make_mark_filter
from ..text.normalize import Normalizer
from .vocabulary import Array, Vocabulary


@dataclass(frozen=True)
class HeadwordList:
    name: str  # for messages only: a model does not record it
    words: list[str]
    metadata: dict[str, Any]
    is_spelling_dictionary: bool


@dataclass(frozen=True)
class Supervision:
    """Words are spelt as in the user's files."""

    # How often each form is given with each lemma.
    examples: dict[tuple[str, str], float] = field(default_factory=dict)
    headwords: list[str] = field(default_factory=list)
    # Forms and lemmas that only running text shows, and too seldom to publish: see `Origin.RARE`.
    rare: frozenset[str] = frozenset()
    # The examples that a person gave in a reviewed sheet.
    answers: dict[str, str] = field(default_factory=dict)
    # What a model records of each file of examples, among its sources.
    example_files: list[dict[str, Any]] = field(default_factory=list)
    # The files that `headwords` came from.
    headword_lists: Sequence[HeadwordList] = ()

    def __bool__(self) -> bool:
        return bool(self.examples or self.headwords)

    @property
    def has_spelling_dictionary(self) -> bool:
        return any(found.is_spelling_dictionary for found in self.headword_lists)

    def replace_headwords(self, lists: Sequence[HeadwordList]) -> Supervision:
        headwords = dict.fromkeys(chain.from_iterable(found.words for found in lists))
        return replace(self, headwords=list(headwords), headword_lists=lists)


def match_source_spelling(supervision: Supervision, vocabulary: Vocabulary) -> Supervision:
    """Remove the tone, length and stress marks that the source of `vocabulary` does not write."""
    words = set(chain(supervision.headwords, *supervision.examples))
    counts = dict(zip(vocabulary.forms, vocabulary.counts.tolist(), strict=True))
    normalize = vocabulary.normalizer
    filter_marks = make_mark_filter(words, counts, normalize)
    changed = sorted(word for word in words if filter_marks(word) != word)
    if not changed:
        return supervision
    logger.info(
        f"Removed marks that the source does not write from {len(changed):,} given words, as in "
        f"{changed[0]} → {filter_marks(changed[0])}"
    )
    examples: defaultdict[tuple[str, str], float] = defaultdict(float)
    for (form, lemma), uses in supervision.examples.items():
        # The source may also have the form with its marks.
        for spelling in dict.fromkeys([filter_marks(form), form]):
            if spelling == filter_marks(form) or normalize(spelling) in counts:
                examples[spelling, filter_marks(lemma)] += uses
    lists = [
        replace(found, words=list(map(filter_marks, found.words)))
        for found in supervision.headword_lists
    ]
    rare = supervision.rare.union(map(filter_marks, supervision.rare))
    return replace(supervision, examples=dict(examples), rare=rare).replace_headwords(lists)


def add_supervision(vocabulary: Vocabulary, supervision: Supervision) -> Vocabulary:
    """Return the same forms, with the files of `supervision` among their sources."""
    _check_answers(supervision.answers, vocabulary.normalizer)
    headword_files = [found.metadata for found in supervision.headword_lists]
    sources = [*vocabulary.sources, *supervision.example_files, *headword_files]
    return replace(vocabulary, sources=sources, origins=_update_origins(vocabulary, supervision))


def _check_answers(answers: dict[str, str], normalizer: Normalizer) -> None:
    """Only the vocabulary determines whether two spellings, as Maße and Masse, are one form."""
    first: dict[str, str] = {}
    for form, label in answers.items():
        other = first.setdefault(normalizer.key(form), form)
        if normalizer.key(label) != normalizer.key(answers[other]):
            raise UnsupLemmaError(
                f"The answers give {other!r} and {form!r} different labels, but in these sources "
                "they are one form. Keep one of the rows, or give both as --overrides."
            )


def _update_origins(vocabulary: Vocabulary, supervision: Supervision) -> Array | None:
    """A word that the user lists may be published, however rare it is in the text."""
    if vocabulary.origins is None or Origin.RARE not in vocabulary.origins:
        return vocabulary.origins
    words = set(chain(supervision.headwords, *supervision.examples)) - supervision.rare
    listed = set(map(vocabulary.normalizer, words))
    is_listed = np.fromiter(map(listed.__contains__, vocabulary.forms), bool)
    origins = vocabulary.origins.copy()
    origins[is_listed & (origins == Origin.RARE)] = Origin.LISTED
    return origins

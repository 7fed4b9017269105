"""A user's examples and headwords, as rows that follow those of the vocabulary."""

from collections import defaultdict
from collections.abc import Container
from dataclasses import dataclass

import numpy as np

from ...sources.supervision import Supervision
from ...sources.vocabulary import Array, Vocabulary
from ...text.normalize import is_table_word

# Added to a count of clusters, so that a share of a few stays low.
FEW_CLUSTERS = 20


@dataclass(frozen=True)
class Answers:
    # The source's forms, then the examples' other forms, then their other lemmas and headwords.
    rows: dict[str, int]
    lemmas: Array  # for each form of the source or the examples: its given lemma's row, or -1
    headwords: Array  # rows
    spellings: dict[int, str]  # as the user's files have it: of given lemmas, and of the new rows
    has_spelling_dictionary: bool

    @property
    def examples(self) -> Array:
        return np.flatnonzero(self.lemmas >= 0)

    def is_lemma(self, size: int) -> Array:
        """For so many rows, whether it is a headword or an example's lemma."""
        return np.bincount(np.r_[self.headwords, self.lemmas[self.examples]], minlength=size) > 0


def answers_in(vocabulary: Vocabulary, lessons: Supervision, elided: Container[str]) -> Answers:
    """Dictionaries list `elided` forms such as `d'`, but those are no lemmas."""
    normalizer, rows = vocabulary.normalizer, dict(vocabulary.rows)
    votes: defaultdict[str, defaultdict[str, float]] = defaultdict(lambda: defaultdict(float))
    as_lemma: defaultdict[str, defaultdict[str, float]] = defaultdict(lambda: defaultdict(float))
    typed: dict[str, str] = {}
    for (word, citation), uses in lessons.examples.items():
        form, lemma = normalizer.key(word), normalizer.key(citation)
        votes[form][lemma] += uses
        as_lemma[lemma][citation] += uses
        typed.setdefault(form, word)
    given = {form: _commonest(counts) for form, counts in votes.items()}
    # A number or a mark that is its own lemma needs no row.
    given = {form: lemma for form, lemma in given.items() if form != lemma or is_table_word(form)}
    listed: dict[str, str] = {}
    for word in lessons.headwords:
        if is_table_word(form := normalizer(word)) and form not in elided:
            listed[form] = max(word, listed.get(form, ""))  # lowercase sorts last
    for form in given:
        rows.setdefault(form, len(rows))
    lemmas = np.full(len(rows), -1)
    for form, lemma in given.items():
        lemmas[rows[form]] = rows.setdefault(lemma, len(rows))
    headwords = np.array([rows.setdefault(form, len(rows)) for form in listed], int)

    new = {form: word for form, word in (typed | listed).items() if form not in vocabulary.rows}
    new |= {lemma: _commonest(as_lemma[lemma]) for lemma in given.values()}
    spellings = {
        rows[form]: normalizer.tidy(word) if normalizer(word) else word
        for form, word in new.items()
        if form in rows
    }
    return Answers(rows, lemmas, headwords, spellings, lessons.has_spelling_dictionary)


def overlisted(labels: Array, headwords: Array) -> float:
    """Of the clusters of several forms that hold a headword, the share that hold several."""
    members = np.bincount(labels)
    listed = np.bincount(labels[headwords], minlength=len(members))
    return (listed > 1).sum() / (((listed > 0) & (members > 1)).sum() + FEW_CLUSTERS)


def _commonest(counts: dict[str, float]) -> str:
    """The first wins a tie."""
    return max(counts, key=counts.__getitem__)

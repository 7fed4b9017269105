"""Which treebanks each comparer and mender is fitted on."""

from dataclasses import replace
from functools import cache

from joblib import Parallel, delayed

from pretraining.configs import FOLDS, PRETRAINING_CONFIGS, SAME_LANGUAGE, DatasetConfig
from pretraining.datasets import Datasets
from pretraining.folds import THRESHOLD, load_fold_scorer
from pretraining.refit import load_gold
from spacy_unsuplemma.induction.paradigms import HEAD_FORMS, induce
from spacy_unsuplemma.sources.vocabulary import Vocabulary

from .comparer import Comparer, Language, fit_comparer
from .draft import Draft
from .mender import Mender, exercises, fit_mender

TREEBANKS = {
    trial.lang: trial for trial in PRETRAINING_CONFIGS if trial.source == "own" and not trial.words
}
SOURCES = [
    replace(t, size=HEAD_FORMS)
    for t in PRETRAINING_CONFIGS
    if t.source in ("vectors", "embeddings")
]


def draft_for(
    data: Datasets, vocabulary: Vocabulary, left_out: str, comparer: Comparer
) -> Draft | None:
    """None if the vectors show nothing about inflection, or the language is left alone."""
    if vocabulary.vectors is None:
        return None
    clusters = induce(vocabulary, THRESHOLD, load_fold_scorer(data, vocabulary.lang, left_out))
    seen = left_out == "nothing" and vocabulary.lang in TREEBANKS
    return Draft.of(vocabulary, clusters, comparer, seen) if clusters.is_inflected else None


def _language(data: Datasets, trial: DatasetConfig) -> Language | None:
    vocabulary = trial.load_vocabulary(data)
    return Language.of(vocabulary, load_gold(data, trial, vocabulary))


def _exercises(data: Datasets, trial: DatasetConfig, comparer: Comparer) -> list:
    vocabulary = trial.load_vocabulary(data)
    gold = load_gold(data, trial, vocabulary)
    drafts = (draft_for(data, vocabulary, kind, comparer) for kind in ("language", "nothing"))
    return [exercises(draft, gold) for draft in drafts if draft]


def _fold(lang: str, left_out: str) -> frozenset[str]:
    folds = FOLDS.get(left_out, {})
    return frozenset(other for other in folds if folds[other] == folds[lang])


class Fits:
    def __init__(self, data: Datasets) -> None:
        found = Parallel(-1)(delayed(_language)(data, trial) for trial in TREEBANKS.values())
        self.languages = {lang: x for lang, x in zip(TREEBANKS, found, strict=True) if x}
        self.comparer, self.mender = cache(self._comparer), cache(self._mender)
        jobs = [
            delayed(_exercises)(data, trial, self.comparer(self._others(trial.lang, "language")))
            for trial in SOURCES
        ]
        self.exercises = list(zip(SOURCES, Parallel(-1)(jobs), strict=True))

    def for_language(self, lang: str, left_out: str) -> tuple[Comparer, Mender]:
        return self.comparer(self._others(lang, left_out)), self.mender(_fold(lang, left_out))

    def _others(self, lang: str, left_out: str) -> tuple[str, ...]:
        """A comparer could learn words by heart, so even for what ships it never sees its own."""
        own, fold = SAME_LANGUAGE.get(lang, lang), _fold(lang, left_out)
        return tuple(x for x in self.languages if x not in fold and SAME_LANGUAGE.get(x, x) != own)

    def _comparer(self, languages: tuple[str, ...]) -> Comparer:
        return fit_comparer([self.languages[lang] for lang in languages])

    def _mender(self, without: frozenset[str]) -> Mender:
        return fit_mender([x for t, some in self.exercises if t.lang not in without for x in some])

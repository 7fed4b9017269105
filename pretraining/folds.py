"""Weights and tables for a dataset config, with its language, its family or nothing left out."""

from collections.abc import Iterable
from pathlib import Path

from spacy_unsuplemma.induction.clusters import Clusters, to_table
from spacy_unsuplemma.induction.paradigms import induce
from spacy_unsuplemma.induction.scorer.stages import Scorer, load_scorer
from spacy_unsuplemma.induction.teaching.teacher import Teacher, load_teacher
from spacy_unsuplemma.model.table import Table
from spacy_unsuplemma.settings import DEFAULT_THRESHOLD
from spacy_unsuplemma.sources.vocabulary import Source, Vocabulary
from spacy_unsuplemma.store.defaults import load_default_table
from spacy_unsuplemma.training import usable_vocabulary

from .configs import (
    FOLDS,
    DatasetConfig,
    get_fold_scorer_path,
    get_fold_teacher_path,
    read_sources,
)
from .datasets import Datasets, get_list_code
from .heads import read_head

THRESHOLD = DEFAULT_THRESHOLD["paradigms"]


def load_fold_scorer(data: Datasets, lang: str, left_out: str) -> Scorer:
    if left_out == "nothing":
        return load_scorer()
    path = get_fold_scorer_path(data, left_out, FOLDS[left_out][lang])
    if not path.exists():
        raise SystemExit("Run `python -m pretraining.refit --folds` first.")
    return load_scorer(path)


def load_fold_teacher(data: Datasets, lang: str, left_out: str) -> Teacher:
    if left_out == "nothing":
        return load_teacher()
    path = get_fold_teacher_path(data, left_out, FOLDS[left_out][lang])
    if not path.exists():
        raise SystemExit("Run `python -m pretraining.reteach --folds` first.")
    return load_teacher(path)


def load_default_sources(data: Datasets, lang: str, size: int, left_out: str) -> list[Source]:
    """Load wordfreq's list, and the precomputed head of the same fold as the weights."""
    head = read_head(data, lang, left_out)
    return [*read_sources(data, lang, "wordfreq", size), *filter(None, [head])]


def get_default_table_path(data: Datasets, lang: str, left_out: str) -> Path:
    return data.work / f"default-{left_out}" / f"{get_list_code(lang)}.bin"


def load_default_tables(data: Datasets, lang: str, left_out: Iterable[str]) -> dict[str, Table]:
    """Load the default table of `lang` for each kind of fold. `nothing` is the one that ships."""
    tables = {}
    for kind in left_out:
        path = get_default_table_path(data, lang, kind)
        if kind != "nothing" and not path.exists():
            raise SystemExit("Run `python -m pretraining.default_tables --folds` first.")
        tables[kind] = load_default_table(lang) if kind == "nothing" else Table.read(path)
    return tables


def induce_unsupervised(
    data: Datasets, config: DatasetConfig, left_out: str
) -> tuple[Vocabulary, Clusters]:
    """Return what `train` applies supervision to. wordfreq's list has its precomputed forms."""
    if config.source == "wordfreq":
        sources = load_default_sources(data, config.lang, config.size, left_out)
        vocabulary = usable_vocabulary(config.lang, sources, config.size)
    else:
        vocabulary = config.load_vocabulary(data)
    return vocabulary, induce(vocabulary, THRESHOLD, load_fold_scorer(data, config.lang, left_out))


def make_table(vocabulary: Vocabulary, clusters: Clusters) -> Table:
    return to_table(vocabulary, clusters, {"method": "paradigms", "settings": {}})


def build_fold_tables(
    data: Datasets, config: DatasetConfig, left_out: Iterable[str]
) -> dict[str, Table]:
    """Build tables as `train` does, but from the cached vocabulary."""
    vocabulary = config.load_vocabulary(data)
    return {
        kind: make_table(
            vocabulary, induce(vocabulary, THRESHOLD, load_fold_scorer(data, config.lang, kind))
        )
        for kind in left_out
    }

"""Pretrain the unsupervised weights that ship, or with --folds those of the published figures."""

from dataclasses import replace
from functools import partial

from spacy_unsuplemma.induction.evidence import gather_evidence
from spacy_unsuplemma.induction.scorer.fitting import Case, each, fit_scorer
from spacy_unsuplemma.induction.scorer.gold import Gold
from spacy_unsuplemma.induction.scorer.probe import feature_means
from spacy_unsuplemma.induction.scorer.stages import SHIPPED, load_scorer
from spacy_unsuplemma.sources.vocabulary import Vocabulary

from .configs import (
    FOLD_COUNT,
    FOLDS,
    PRETRAINING_CONFIGS,
    UNIMORPH,
    DatasetConfig,
    get_fold_scorer_path,
    parse_fold_options,
)
from .contractions import read_contractions
from .datasets import Datasets, open_datasets
from .folds import THRESHOLD

# A source that was cut short or has poorer vectors counts less, and so do inflection tables, which
# show few of the pairs that must stay apart.
VARIANT_WEIGHT = 0.35


def load_gold(data: Datasets, config: DatasetConfig, vocabulary: Vocabulary) -> Gold:
    treebank = config.load_treebank(data)
    words = list(zip(treebank.forms, treebank.citation_forms(), strict=True))
    if config.source != "own" and config.gold.startswith("ud-"):
        words += [
            word
            for file in data.get_files(config.gold)
            for word in read_contractions(file, vocabulary.vectors is not None)
        ]
    return Gold.of(vocabulary, words)


def load_case(data: Datasets, config: DatasetConfig) -> Case | None:
    vocabulary = config.load_vocabulary(data)
    evidence = gather_evidence(vocabulary)
    is_variant = config.words or config.source in ("narrow", "embeddings") or config in UNIMORPH
    weight = VARIANT_WEIGHT if is_variant else 1
    if evidence is None:
        return None
    return Case(config.name, evidence, load_gold(data, config, vocabulary), weight)


def main() -> None:
    options = parse_fold_options(__doc__)
    data = open_datasets(options)
    cases = list(filter(None, each(partial(load_case, data), PRETRAINING_CONFIGS)))
    if options.ship:
        fit_scorer(cases, THRESHOLD).save(SHIPPED)
        scorer = load_scorer()  # as users get it, with its weights rounded
        replace(scorer, about=scorer.about | {"features": feature_means(scorer)}).save(SHIPPED)
        print(f"Wrote {SHIPPED}.", flush=True)
    for kind in options.folds:
        for fold in range(FOLD_COUNT):
            others = [case for case in cases if FOLDS[kind][case.lang] != fold]
            fit_scorer(others, THRESHOLD).save(get_fold_scorer_path(data, kind, fold))
            print(f"Wrote {get_fold_scorer_path(data, kind, fold)}", flush=True)


if __name__ == "__main__":
    main()

"""Pretrain the supervised weights that ship, or with --folds those of the published figures.

They correct the unsupervised network's errors on unseen languages, so each episode is clustered
by the weights that left its language out. Run `refit` and `precompute` with --folds first.
"""

from dataclasses import replace
from itertools import cycle

from joblib import Parallel, delayed

from spacy_unsuplemma.induction.scorer.gold import Gold
from spacy_unsuplemma.induction.scorer.probe import teaching_means
from spacy_unsuplemma.induction.scorer.stages import load_scorer
from spacy_unsuplemma.induction.teaching.fitting import Exercise, fit_teacher
from spacy_unsuplemma.induction.teaching.stage import choices_for
from spacy_unsuplemma.induction.teaching.teacher import SHIPPED, load_teacher

from .configs import (
    FOLD_COUNT,
    FOLDS,
    PRETRAINING_CONFIGS,
    DatasetConfig,
    get_fold_teacher_path,
    parse_fold_options,
)
from .datasets import Datasets, open_datasets
from .episodes import KINDS, perturb_conventions, sample_supervision
from .folds import induce_unsupervised

EPISODES_PER_SOURCE = 4  # one of them with a synthetic convention
# A long list mostly adds forms of which no treebank says anything, but the network must see some.
_sizes = cycle([100_000, 12_000, 30_000, 12_000, 30_000, 12_000, 12_000, 30_000])
SOURCES = [
    replace(config, size=next(_sizes)) if config.source == "wordfreq" else config
    for config in PRETRAINING_CONFIGS
    if config.source in ("own", "wordfreq") and config.gold.startswith("ud-") and not config.words
]


def make_episodes(data: Datasets, index: int, config: DatasetConfig) -> list[Exercise]:
    vocabulary, clusters = induce_unsupervised(data, config, "language")
    real, found = config.load_treebank(data), []
    for seed in range(EPISODES_PER_SOURCE * index, EPISODES_PER_SOURCE * (index + 1)):
        treebank = real if seed % EPISODES_PER_SOURCE else perturb_conventions(real, seed)
        if supervision := sample_supervision(
            KINDS[seed % len(KINDS)], treebank, vocabulary, clusters, seed
        ):
            words = zip(treebank.forms, treebank.citation_forms(), strict=True)
            choices = choices_for(vocabulary, clusters, supervision)
            found.append(Exercise.of(config.name, choices, Gold.of(vocabulary, words)))
    return found


def main() -> None:
    options = parse_fold_options(__doc__)
    data = open_datasets(options)
    jobs = (delayed(make_episodes)(data, *source) for source in enumerate(SOURCES))
    found = list(zip(SOURCES, Parallel(-1)(jobs), strict=True))
    if options.ship:
        fit_teacher([exercise for _, items in found for exercise in items]).save(SHIPPED)
        teacher = load_teacher()  # as users get it, with its weights rounded
        features = teaching_means(load_scorer(), teacher)
        replace(teacher, about=teacher.about | {"features": features}).save(SHIPPED)
        print(f"Wrote {SHIPPED}", flush=True)
    for kind in options.folds:
        for fold in range(FOLD_COUNT):
            others = [
                e for config, items in found if FOLDS[kind][config.lang] != fold for e in items
            ]
            fit_teacher(others).save(get_fold_teacher_path(data, kind, fold))
            print(f"Wrote {get_fold_teacher_path(data, kind, fold)}", flush=True)


if __name__ == "__main__":
    main()

"""What each part is worth: accuracy with that part switched off, and without refitting."""

from contextlib import nullcontext
from dataclasses import replace
from statistics import mean
from unittest.mock import patch

import numpy as np
from joblib import Parallel, delayed

from pretraining.configs import SMALL, DatasetConfig, read_sources
from pretraining.datasets import Datasets, format_markdown_table, make_parser, open_datasets
from pretraining.folds import build_fold_tables, load_fold_scorer
from spacy_unsuplemma import Lemmatizer
from spacy_unsuplemma.induction import evidence, naming, paradigms
from spacy_unsuplemma.induction.scorer.precedents import Advice
from spacy_unsuplemma.model import distillation
from spacy_unsuplemma.settings import resolve_settings
from spacy_unsuplemma.training import build_table

from .accuracy import gain
from .measures import on_tokens

LARGE = [
    DatasetConfig("ud-2.3/fr_gsd", "vectors", 50_000),
    DatasetConfig("ud-2.3/de_gsd", "vectors", 50_000),
    DatasetConfig("ud-2.3/en_ewt", "wordfreq"),
    DatasetConfig("ud-2.3/fi_tdt", "wordfreq", 50_000),
    DatasetConfig("ud-2.3/hu_szeged", "wordfreq"),
    DatasetConfig("ud-2.3/lv_lvtb", "text/lv-new-testament"),
]


def _without_text():
    gather = paradigms.gather_evidence
    return patch.object(paradigms, "gather_evidence", lambda v: gather(replace(v, text=None)))


def _without_prior():
    return patch.object(naming, "name_prior", lambda _: 0)


def _without_caution():
    return patch.dict(paradigms.CAUTION, dict.fromkeys(paradigms.CAUTION, (0, 0)))


ON_SMALL = {
    "Everything": nullcontext,
    "No look-alikes": lambda: patch.object(
        evidence, "lookalike_pairs", lambda *_: np.zeros((2, 0), int)
    ),
    "No evidence from text": _without_text,
    "No precedents": lambda: patch.object(Advice, "on", lambda _, keys: np.zeros(keys.shape, "f")),
    "The most frequent form as the name": lambda: patch.object(
        paradigms, "name_clusters", lambda _, heads, *__: (heads.copy(), [], np.ones(len(heads)))
    ),
    "No priors on names": _without_prior,
    "No caution": _without_caution,
    "No made-up names": lambda: patch.object(naming, "MIN_VOTE", np.inf),
}
ON_LARGE = {
    "Everything": nullcontext,
    "No third round": lambda: patch.object(paradigms, "third_look", lambda *_: None),
    "The commonest forms not clustered first": lambda: patch.object(paradigms, "HEAD_FORMS", 10**7),
    "No priors on names": _without_prior,
    "No caution": _without_caution,
    "No elision": lambda: patch.object(evidence, "find_elisions", lambda _: {}),
    "OOV words: no prefixes": lambda: patch.object(distillation, "MIN_PREFIX_GAIN", 1),
    "OOV words: no compounds": lambda: patch.object(distillation, "MIN_COMPOUND_SHARE", 1),
    "OOV words: no rules at all": lambda: patch.multiple(
        distillation, MIN_FORM_COUNT=10**9, MIN_COMPOUND_SHARE=1
    ),
}


def variants(data: Datasets, trial: DatasetConfig, switches: dict) -> dict[str, dict]:
    treebank, found = trial.load_treebank(data), {}
    for name, switch in switches.items():
        with switch():
            [table] = build_fold_tables(data, trial, ["language"]).values()
            table = table.store_oov_rules()
        found[name] = on_tokens(Lemmatizer(table), treebank, trial.lang, trial.source == "own")
    return found


def uninflected(data: Datasets, lang: str) -> list[object]:
    """How many of the commonest forms are merged, with the guard and without."""
    sources, counts = read_sources(data, lang, "wordfreq", 10_000), []
    for least in (paradigms.MIN_INFLECTED, 0):
        with patch.object(paradigms, "MIN_INFLECTED", least):
            table = build_table(
                lang,
                sources,
                resolve_settings(vocab_size=10_000),
                load_fold_scorer(data, lang, "nothing"),
            )
        counts.append(sum(lemma != row for row, lemma in enumerate(table.lemmas)))
    return [lang, *counts]


def main() -> None:
    data = open_datasets(make_parser(__doc__).parse_args())
    for title, trials, switches in (
        ("Small corpora", SMALL, ON_SMALL),
        ("Larger sources", LARGE, ON_LARGE),
    ):
        results = Parallel(-1)(delayed(variants)(data, trial, switches) for trial in trials)
        rows = [
            [
                name,
                f"{mean(r[name]['ratio'] for r in results):.3f}",
                mean(gain(r[name]) for r in results),
            ]
            for name in switches
        ]
        print(
            format_markdown_table([title, "Error ratio", "Lemma accuracy gain"], rows), flush=True
        )
    print(
        format_markdown_table(
            ["Forms merged, of 10,000", "With the guard", "Without"],
            [uninflected(data, x) for x in ("vi", "zh")],
        )
    )


if __name__ == "__main__":
    main()

"""Search on XQuAD: rank 240 paragraphs for each question, by bm25s's defaults."""

import json
import lzma
import re
from collections import Counter
from collections.abc import Callable
from statistics import mean

import bm25s
import numpy as np

from pretraining.configs import FOLDS
from pretraining.datasets import Datasets, format_markdown_table, make_parser, open_datasets
from pretraining.folds import load_default_tables
from spacy_unsuplemma import Lemmatizer
from spacy_unsuplemma.evaluation.baselines import peer_labels
from spacy_unsuplemma.evaluation.metrics import score_clustering

TREEBANKS = {
    "de": "de_gsd",
    "en": "en_ewt",
    "es": "es_ancora",
    "ro": "ro_nonstandard",
    "ru": "ru_gsd",
}
Stem = Callable[[list[str]], list[str]]


def mean_reciprocal_rank(data: Datasets, lang: str, stem: Stem) -> float:
    """Times 100, with ties counted against the right paragraph."""
    with lzma.open(data.get_file(f"xquad/xquad.{lang}")) as file:
        paragraphs = [p for article in json.load(file)["data"] for p in article["paragraphs"]]

    def labels(text: str) -> list[str]:
        return stem(re.findall(r"\w+", text.lower()))

    index = bm25s.BM25()
    index.index([labels(p["context"]) for p in paragraphs], show_progress=False)
    ranks = []
    for right, paragraph in enumerate(paragraphs):
        for question in paragraph["qas"]:
            scores = index.get_scores(labels(question["question"]))
            ranks.append((scores >= scores[right]).sum())
    return float(100 * np.mean(1 / np.array(ranks)))


def systems(data: Datasets, lang: str, left_out: str) -> tuple[dict[str, Stem], list[str]]:
    table = load_default_tables(data, lang, [left_out])[left_out]
    found = {
        "Words as they are": list,
        "simplemma": lambda words: peer_labels(words, lang)["simplemma"],
        "First five letters": lambda words: [word[:5] for word in words],
        "Snowball": lambda words: peer_labels(words, lang)["snowball"],
        "`lemma`": Lemmatizer(table).stemWords,
        "`family`": Lemmatizer(table, "family").stemWords,
    }
    return found, table.forms


def main() -> None:
    parser = make_parser(__doc__)
    parser.add_argument("--left-out", default="nothing", choices=[*FOLDS, "nothing"])
    options = parser.parse_args()
    data = open_datasets(options)
    ranks: dict[str, list[float]] = {}
    shapes: dict[str, list[list[float]]] = {}
    for lang, name in TREEBANKS.items():
        treebank = data.load_treebank(f"ud-2.3/{name}")
        tokens, gold = ([w.lower() for w in words] for words in (treebank.forms, treebank.lemmas))
        found, forms = systems(data, lang, options.left_out)
        for system, stem in found.items():
            ranks.setdefault(system, []).append(mean_reciprocal_rank(data, lang, stem))
            sizes = np.array(list(Counter(stem(forms[:40_000])).values()))
            homogeneity = score_clustering(gold, stem(tokens))["homogeneity"]
            shape = [sizes.mean(), (sizes**2).sum() / sizes.sum(), sizes.max(), homogeneity]
            shapes.setdefault(system, []).append(shape)
    print(
        format_markdown_table(
            ["", *TREEBANKS, "Mean"], [[s, *r, mean(r)] for s, r in ranks.items()]
        )
    )
    header = ["", "Mean size", "Size for the mean form", "Largest", "Homogeneity"]
    print(
        format_markdown_table(
            header, [[s, *np.mean(rows, axis=0).tolist()] for s, rows in shapes.items()]
        )
    )


if __name__ == "__main__":
    main()

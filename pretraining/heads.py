"""The files in which `precompute` keeps the clusters of each language's commonest forms.

A file starts with lines of `# name<TAB>value`. Each further line is a cluster: its lemma, its
members with spaces between them, and the name of its family unless that is its own.
"""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import numpy as np

from spacy_unsuplemma.sources.vocabulary import Source

from .datasets import Datasets, get_list_code


def get_head_path(data: Datasets, lang: str, left_out: str) -> Path:
    return data.work / f"precomputed-{left_out}" / f"{get_list_code(lang)}.tsv"


def format_clusters(
    metadata: Mapping[str, str], clusters: Iterable[tuple[str, Sequence[str], str]]
) -> str:
    lines = [f"# {name}\t{value}" for name, value in metadata.items()]
    for lemma, members, family in clusters:
        others = " ".join(member for member in members if member != lemma)
        lines.append("\t".join([lemma, others, "" if family == lemma else family]).rstrip("\t"))
    return "\n".join([*lines, ""])


def read_head(data: Datasets, lang: str, left_out: str) -> Source | None:
    """The source has no counts, so it adds no forms. It is None if the language has no head."""
    path = get_head_path(data, lang, left_out)
    if not path.parent.exists():
        raise SystemExit("Run `python -m pretraining.precompute`, with the same --folds, first.")
    if not path.exists():
        return None
    lines = path.read_text("utf-8").splitlines()
    metadata = dict(line[2:].split("\t") for line in lines if line.startswith("# "))
    words: list[str] = []
    known: list[tuple[str, str]] = []
    for line in lines[len(metadata) :]:
        lemma, members, family = [*line.split("\t"), "", ""][:3]
        words += [lemma, *members.split()]
        known += [(lemma, family or lemma)] * (len(words) - len(known))
    name, licence = metadata["source"], metadata["licence"]
    return Source("precomputed", name, licence, words, np.zeros(len(words)), known=known)

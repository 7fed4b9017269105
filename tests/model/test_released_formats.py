"""Models that releases saved, each beside the labels that it gave then.

Commit 25e73cf saved `format_1` and commit fa88fcc `format_2`. Never regenerate these files: they
represent the models that users have. Their words are from wordfreq (CC BY-SA 4.0), except those of
`paper`, `latin` and `three_letter_code`, which are model-written.
"""

import gzip
from pathlib import Path

import pytest
import spacy
from spacy.tokens import Doc

from spacy_unsuplemma import Lemmatizer

MODELS = {
    "format_1": ["ar", "cs", "paper", "spellings"],
    "format_2": ["unsupervised", "supervised", "paper", "latin", "three_letter_code"],
}
pytestmark = pytest.mark.parametrize(
    "directory",
    [Path(__file__).with_name(version) / name for version in MODELS for name in MODELS[version]],
    ids=lambda directory: f"{directory.parent.name}/{directory.name}",
)


def read_expected_labels(directory):
    """Return the model's words, their labels at both levels, and their lemmas in the usual case."""
    table = Lemmatizer.load(directory).table
    lines = gzip.decompress(directory.with_suffix(".tsv.gz").read_bytes()).decode().splitlines()
    rows = (line.split("\t") for line in lines)
    held = (row for row in rows if table.normalizer.key(row[0]) in table.rows)
    return [list(column) for column in zip(*held, strict=True)]


def test_the_labels_are_those_of_the_release(directory):
    words, labels, families, lemmas = read_expected_labels(directory)
    lemmatizer = Lemmatizer.load(directory)
    assert lemmatizer.stemWords(words) == labels
    assert [lemmatizer.lemma(word) for word in words] == lemmas
    assert Lemmatizer.load(directory, level="family").stemWords(words) == families


def test_the_pipeline_loads_and_can_be_saved_again(directory, tmp_path):
    words, labels, _, _ = read_expected_labels(directory)
    spacy.load(directory).to_disk(tmp_path)
    for path in (directory, tmp_path):
        nlp = spacy.load(path)
        assert nlp(Doc(nlp.vocab, words))._.lemma_clusters == labels


def test_every_oov_word_gets_a_stable_label(directory):
    lemmatizer = Lemmatizer.load(directory)
    words = {f"{word[:2]}zq{word[2:]}" for word in lemmatizer.table.spellings}
    labels = lemmatizer.stemWords(words)
    assert lemmatizer.stemWords(labels) == labels
    assert len(words) < 1000 or set(labels) != words, "rules are distilled on load"

from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_unsuplemma import train
from spacy_unsuplemma.induction.linkage import average_linkage, rank_weights

from .. import toy


@pytest.mark.parametrize("shapes", [toy.SUFFIXES, toy.PREFIXES], ids=["suffixes", "prefixes"])
def test_paradigms_are_learnt_from_counts_or_text(write, shapes):
    for source in (
        {"counts": write("c", toy.counts_file(shapes))},
        {"text": write("t", toy.text(shapes))},
    ):
        lemmatizer = train("wo", **source)
        assert toy.share_right(lemmatizer, shapes) > 0.9
        stem = toy.stems()[200]
        assert {lemmatizer(shape.format(stem)) for shape in shapes} == {
            next(iter(shapes)).format(stem)
        }


def test_a_form_that_the_source_lacks_is_placed_by_a_prefix_rule(write):
    stem = toy.stems()[200]
    counts = toy.counts_file(toy.PREFIXES).replace(f"vi{stem}", "other")
    lemmatizer = train("wo", counts=write("c", counts))
    assert lemmatizer(f"vi{stem}") == lemmatizer(f"m{stem}")


def test_useless_vectors_change_nothing(write):
    counts = write("c", toy.counts_file())
    noise = write("v", toy.vectors_file(toy.vectors(useless=True)))
    assert (
        train("wo", counts=counts, vectors=noise).fingerprint
        == train("wo", counts=counts).fingerprint
    )


def test_narrow_vectors_do_not_join_strangers(write):
    """They tell inflected forms from most strangers, but some stranger is always as close."""
    words = train("en", vocab_size=5000).table
    meanings = np.random.default_rng(0).normal(size=(2, len(words.forms), 8))
    rows = {
        w: meanings[0, words.lemmas[i]] + 0.3 * meanings[1, i] for i, w in enumerate(words.forms)
    }
    lemmatizer = train("en", vectors=write("v", toy.vectors_file(rows)))
    found = set(lemmatizer.stemWords(words.forms[:500]))
    assert len(found) > 0.95 * len(set(words.lemmas[:500]))
    labels = {form: words.forms[row] for form, row in zip(words.forms, words.lemmas, strict=True)}
    plurals = [form for form in words.forms[:2000] if form == labels[form] + "s"]
    assert np.mean([lemmatizer(form) == form[:-1] for form in plurals]) > 0.9


def test_all_sources_combine(write):
    vectors = write("v", toy.vectors_file(toy.vectors()))
    lemmatizer = train(
        "wo", counts=write("c", toy.counts_file()), text=write("t", "zzz"), vectors=vectors
    )
    assert toy.share_right(lemmatizer) > 0.9
    assert [s["kind"] for s in lemmatizer.table.meta["sources"]] == ["counts", "text", "vectors"]


def test_a_higher_threshold_merges_more():
    sizes = [
        len(set(train("cs", vocab_size=8000, threshold=t).table.lemmas)) for t in (0, 0.3, 0.7)
    ]
    assert 7990 < sizes[0] and sizes[0] > sizes[1] > sizes[2]


@pytest.mark.parametrize("lang", ["vi", "zh"])
def test_a_language_without_inflection_is_left_alone(lang):
    table = train(lang).table
    assert len(set(table.lemmas)) == len(set(table.families)) == len(table.forms) > 10_000


@given(st.integers(0, 10**6), st.sampled_from([0.3, 1.0]))
def test_linkage_against_one_merge_at_a_time(seed, missing):
    generator, weights = np.random.default_rng(seed), rank_weights(9)
    edges = {
        pair: generator.random() for pair in combinations(range(9), 2) if generator.random() < 0.6
    }

    def average(pair):
        links = [tuple(sorted(link)) for link in product(*pair)]
        counted = [weights[a] * weights[b] * (1 if (a, b) in edges else missing) for a, b in links]
        return np.average([edges.get(link, 0) for link in links], weights=counted)

    clusters = [[node] for node in range(9)]
    while len(clusters) > 1 and average(best := max(combinations(clusters, 2), key=average)) > 0.4:
        best[0].extend(best[1])
        clusters.remove(best[1])
    rows, scores = np.array(list(edges)).T, np.array(list(edges.values()))
    heads = average_linkage(np.arange(9), np.zeros(9, bool), rows, scores, 0.4, missing)
    assert dict(enumerate(heads)) == {node: min(nodes) for nodes in clusters for node in nodes}

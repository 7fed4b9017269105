import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_unsuplemma import Lemmatizer


@given(st.text("ženamiýhoŽ1-. ", max_size=9) | st.sampled_from(["stát", "ženu", "je", "blorfy"]))
def test_candidates_are_a_distribution_that_starts_with_the_label(czech, word):
    lemmas, probabilities = zip(*czech.get_candidates(word), strict=True)
    assert lemmas[0] == czech(word)
    assert len(set(lemmas)) == len(lemmas) <= 3
    assert list(probabilities) == sorted(probabilities, reverse=True)
    assert 0 < probabilities[-1] <= sum(probabilities) <= 1.001


def test_an_unknown_word_has_alternatives():
    english = Lemmatizer.load("en")
    assert {"blorf", "blorfs"} <= dict(english.get_candidates("blorfs")).keys()
    assert english.get_candidates("1998") == [("1998", 1.0)]


def test_an_override_is_certain_and_the_level_does_not_matter(model, czech):
    assert Lemmatizer.load(model, overrides={"ženu": "hnát"}).get_candidates("Ženu") == [
        ("hnát", 1)
    ]
    family = Lemmatizer.load(model, level="family")
    assert family.get_candidates("ženským") == czech.get_candidates("ženským")
    with pytest.raises(TypeError):
        czech.get_candidates(None)


def test_inspect_shows_the_same_probabilities(model, czech, run):
    output = run("inspect", model, "stát")
    assert all(f"{lemma} {p:.2f}" in output for lemma, p in czech.get_candidates("stát"))

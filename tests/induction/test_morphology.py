"""Kinds of inflection, each in a made-up language."""

from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_unsuplemma import train
from spacy_unsuplemma.induction.alignment import align
from spacy_unsuplemma.induction.letters import Letters

from .. import toy

PLAIN = [lambda s: s, lambda s: s + "i"]
KINDS = {
    "chain": [lambda s, end=a + b: s + end for a in ("", "ler") for b in ("", "de", "im")],
    "both ends": [*PLAIN, lambda s: f"ge{s}t"],
    "infix": [*PLAIN, lambda s: f"{s[0]}um{s[1:]}"],
    "stem change": [*PLAIN, lambda s: f"{s[:3]}ü{s[4:]}er"],
    "doubled letter": [*PLAIN, lambda s: f"{s}{s[-1]}ing"],
    "initial mutation": [*PLAIN, lambda s: f"{s[0]}h{s[1:]}"],
}


def counts_file(paradigms):
    noise = np.random.default_rng(0)
    return "".join(
        f"{form}\t{1 + int(30_000 * noise.uniform(0.6, 1.4) / (rank + 10) / (slot + 1))}\n"
        for rank, forms in enumerate(paradigms)
        for slot, form in enumerate(forms)
    )


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_is_learnt(write, kind):
    paradigms = [[shape(stem) for shape in KINDS[kind]] for stem in toy.stems(600)]
    lemmatizer = train("wo", counts=write("c", counts_file(paradigms)))
    together = [
        lemmatizer(form) == lemmatizer(forms[0]) for forms in paradigms for form in forms[1:]
    ]
    assert np.mean(together) > 0.75
    assert len({lemmatizer(forms[0]) for forms in paradigms}) > 0.95 * len(paradigms)


def test_unknown_chains_and_compounds(write):
    paradigms = [[shape(stem) for shape in KINDS["chain"]] for stem in toy.stems(600)]
    lemmatizer = train("wo", counts=write("c", counts_file(paradigms)))
    stem, other = toy.stems()[100:102]
    assert lemmatizer(f"{stem}lerimde") == lemmatizer(stem) == stem
    assert lemmatizer(f"{other}{stem}lerde") == lemmatizer(other + stem) == other + stem


def test_a_cluster_may_be_named_by_a_form_that_the_source_lacks(write):
    paradigms = [[shape(stem) for shape in KINDS["chain"]] for stem in toy.stems(600)]
    for forms in paradigms[300::3]:
        del forms[0]
    lemmatizer = train("wo", counts=write("c", counts_file(paradigms)))
    stems = toy.stems(600)[300::3]
    assert np.mean([lemmatizer(f"{s}ler") == s == lemmatizer(s) for s in stems]) > 0.8


def test_an_apostrophe_that_is_a_letter_is_no_elision(write):
    """As in Uzbek `bog'`, `bog'lar`. Each has a common look-alike that ends in a vowel."""
    stems = [stem + "g'" * (rank % 5 == 0) for rank, stem in enumerate(toy.stems(600))]
    paradigms = [[stem + end for end in ("", "lar", "da", "ning")] for stem in stems]
    lookalikes = "".join(f"{stem[:-1]}a\t500\n" for stem in stems[::5])
    lemmatizer = train("uz", counts=write("c", counts_file(paradigms) + lookalikes))
    assert np.mean([lemmatizer(s) == lemmatizer(f"{s}lar") for s in stems[::5]]) > 0.9
    assert lemmatizer.table.elisions == {}


def test_an_elided_word_joins_its_full_form(write):
    shown = "le\t90000\nl'\t50000\nl'ami\t300\nl'eau\t200\n"
    lemmatizer = train("fr", counts=write("c", toy.counts_file() + shown))
    assert lemmatizer("l'") == lemmatizer("le")


@pytest.mark.slow
def test_the_pairs_of_a_form_are_bounded(write, caplog):
    """Every string of four letters shares a stem with hundreds of others."""
    forms = ["".join(letters) for letters in product("acgt", repeat=7)]
    with caplog.at_level("INFO", "spacy_unsuplemma"):
        train(
            "xx",
            counts=write("c", "".join(f"{form}\t{i % 97 + 1}\n" for i, form in enumerate(forms))),
        )
    [pairs] = [
        int(m.split()[1].replace(",", "")) for m in caplog.messages if m.startswith("Scoring")
    ]
    assert pairs < 45 * len(forms)


@pytest.mark.parametrize(
    "first, second",
    [
        ("ge|mach|t", "|mach|en"),
        ("|häus|er", "|haus|"),
        ("|mütter|n", "|mutter|"),
        ("|runn|ing", "|run|"),
        ("|gradumwet|", "|gradwet|"),
        ("|susulat|", "|sulat|"),
        ("|anak-anak|", "|anak|"),
        ("men|ulis|", "t|ulis|"),
        ("|bhean|", "|bean|"),
        ("g|ath|", "c|ath|"),
    ],
)
def test_alignment(first, second):
    letters = Letters([word.replace("|", "") for word in (first, second)])
    found = align(letters, np.array([[0], [1]]))
    cores = [letters.text[a:b] for [a], [b] in zip(found.start, found.end, strict=True)]
    assert cores == [word.split("|")[1] for word in (first, second)]


@given(st.lists(st.text("abc", min_size=1, max_size=9), min_size=2, max_size=2, unique=True))
def test_a_core_lies_inside_its_form_and_holds_a_longest_shared_run(words):
    letters = Letters(words)
    found = align(letters, np.array([[0], [1]]))
    runs = [words[0][i:j] for i in range(9) for j in range(i, 10) if words[0][i:j] in words[1]]
    assert found.shared[0] >= max(map(len, runs))
    assert (letters.start <= found.start[:, 0]).all() and (found.end[:, 0] <= letters.end).all()

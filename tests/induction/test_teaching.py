"""What examples and headwords show holds for the other words too."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_unsuplemma import Lemmatizer, train
from spacy_unsuplemma.review.ranking import rank_questions
from spacy_unsuplemma.settings import resolve_settings
from spacy_unsuplemma.sources.loading import load_sources
from spacy_unsuplemma.sources.supervision import Supervision
from spacy_unsuplemma.training import build_table

from .. import toy

pytestmark = pytest.mark.slow

STEMS = toy.stems()


def rows(pairs):
    return "form,lemma\n" + "".join(f"{form},{lemma}\n" for form, lemma in pairs)


def share(lemmatizer, shapes, citation, stems=STEMS[100:]):
    return np.mean([lemmatizer(s.format(x)) == citation.format(x) for x in stems for s in shapes])


@pytest.fixture
def teach(write):
    def teach(examples=(), headwords=(), shapes=toy.SUFFIXES):
        options = {"examples": write("e.csv", rows(examples))} if examples else {}
        options |= {"headwords": write("h.txt", "\n".join(headwords))} if headwords else {}
        return train("wo", counts=write("c.txt", toy.counts_file(shapes)), **options)

    return teach


@pytest.mark.parametrize(
    ("shapes", "citation"),
    [(toy.SUFFIXES, "{}u"), (toy.SUFFIXES, "{}ovat"), (toy.PREFIXES, "ku{}")],
)
def test_a_few_examples_settle_how_every_word_is_cited(teach, shapes, citation):
    """Two of these citation forms are not in the source at all."""
    examples = zip(STEMS[:24], [*shapes] * 6, strict=False)
    taught = teach([(s.format(x), citation.format(x)) for x, s in examples], shapes=shapes)
    assert share(taught, shapes, citation) > 0.9


def test_examples_hold_for_unknown_words(teach):
    taught = teach([(s.format(x), x + "ovat") for x in STEMS[:10] for s in toy.SUFFIXES])
    assert taught.stemWords(["bulimasami", "bulimasou"]) == ["bulimasovat"] * 2


@pytest.mark.parametrize("parted", ["{}y", "{}ou", "{}ami"])
def test_examples_change_the_clusters(teach, parted):
    """Here one of the suffixes makes a new word."""
    lemmas = dict.fromkeys(toy.SUFFIXES, "{}a") | {parted: parted}
    taught = teach([(s.format(x), lemmas[s].format(x)) for x in STEMS[:20] for s in lemmas])
    assert share(teach(), [parted], parted) < 0.1
    assert share(taught, [parted], parted) > 0.9
    assert share(taught, lemmas.keys() - {parted}, "{}a") > 0.9


def test_a_cluster_follows_an_irregular_answer(write):
    taught = train("cs", vocab_size=10_000, examples=write("e.csv", "jsi,být\n"))
    assert taught.stemWords(["jsem", "jsme", "jsou", "ženami"]) == ["být", "být", "být", "žena"]


def test_an_incomplete_list_of_headwords_teaches_the_rest(teach):
    taught = teach(headwords=[stem + "et" for stem in STEMS[::2]] + ["quoxet"])
    assert share(taught, toy.SUFFIXES, "{}et", STEMS[::2]) > 0.9
    assert share(taught, toy.SUFFIXES, "{}et", STEMS[1::2]) > 0.7
    assert taught("quoxami") == "quoxet"


def test_inflected_forms_in_a_spelling_dictionary_stay_in_their_clusters(write):
    """In a list of lemmas, the same entries would more often be words of their own."""
    entries = [stem + "a" for stem in STEMS] + [stem + "u" for stem in STEMS[::10]]
    dictionary = write("h.dic", "\n".join([str(len(entries)), *entries]))
    taught = train("wo", counts=write("c.txt", toy.counts_file()), headwords=dictionary)
    assert share(taught, ["{}u"], "{}a", STEMS[::10]) > 0.9


def test_a_list_of_all_forms_is_left_out(teach, said):
    assert teach(headwords=list(toy.counts())).table.data == teach().table.data
    assert "list inflected forms too" in said.text


def test_a_listed_homonym_stays_with_its_lemma(write):
    """Italian `la` is an article, and a dictionary lists it as a note of the scale too."""
    before = train("it", vocab_size=5000)
    listed = [*dict.fromkeys(before.stemWords(before.table.spellings)), "la", "le"]
    taught = train("it", vocab_size=5000, headwords=write("h.txt", "\n".join(listed)))
    assert taught.stemWords(["la", "le"]) == before.stemWords(["la", "le"]) == ["il", "il"]


def test_a_listed_elided_word_stays_with_its_full_form(write):
    listed = write("h.txt", "de\nd'\nle\nl'\nmaison\n")
    taught = train("fr", vocab_size=5000, headwords=listed)
    assert taught.stemWords(["d'", "l'"]) == ["de", "le"]


def test_one_example_that_agrees_changes_few_labels(write):
    before = train("cs", vocab_size=5000)
    taught = train("cs", vocab_size=5000, examples=write("e.csv", "ženami,žena\n"))
    assert np.mean([taught(form) != before(form) for form in before.table.spellings]) < 0.03


def test_questions_spread_over_clusters_and_are_not_repeated(teach):
    table = teach([(STEMS[0] + "a", STEMS[0] + "u")]).table
    first = rank_questions(table, 20)
    assert len({table.lemmas[row] for row in first}) > 12
    assert table.rows[STEMS[0] + "a"] not in first
    assert set(first).isdisjoint(rank_questions(table, 20, [table.forms[row] for row in first]))


WORDS = st.text("abnß'", min_size=1, max_size=5).filter(lambda word: word[0] != "'")


@settings(max_examples=40)
@given(st.dictionaries(WORDS, WORDS | st.just("a" * 50), max_size=8), st.lists(WORDS, max_size=8))
def test_examples_are_obeyed_and_other_labels_label_themselves(examples, headwords):
    examples = {form.replace("ß", "s"): lemma for form, lemma in examples.items()}
    lessons = Supervision(dict.fromkeys(examples.items(), 1), headwords)
    table = build_table(
        "en", load_sources("en", 60), resolve_settings(vocab_size=60), supervision=lessons
    )
    label, key = Lemmatizer(table), table.normalizer.key
    assert [key(label(form)) for form in examples] == list(map(key, examples.values()))
    for name in set(label.stemWords(table.forms)):
        assert label(name) == name or key(name) in map(key, examples)
    assert len(set(zip(table.lemmas, table.families, strict=True))) == len(set(table.lemmas))


def test_a_list_of_all_forms_does_not_discard_another_list(write, said):
    counts = write("c.txt", toy.counts_file())
    good = write("good.txt", "\n".join(stem + "u" for stem in STEMS))
    bad = write("all_forms.txt", "\n".join(toy.counts()))
    both = train("wo", counts=counts, headwords=[bad, good])
    assert both.fingerprint == train("wo", counts=counts, headwords=good).fingerprint
    assert "all_forms.txt are left out" in said.text

import pickle

import numpy as np
import pytest

from spacy_unsuplemma import Lemmatizer, train
from spacy_unsuplemma.model.overrides import apply_overrides
from spacy_unsuplemma.sources.combine import combine
from spacy_unsuplemma.sources.vocabulary import Source


@pytest.fixture
def trained(write):
    """Too few words to learn from, so spelling alone decides."""

    def trained(lang, counts):
        rows = "".join(f"{word}\t{count}\n" for word, count in counts.items())
        return pickle.loads(pickle.dumps(train(lang, counts=write("counts.tsv", rows))))

    return trained


def test_a_bare_alef_meets_its_proper_spelling_unless_it_is_a_word(trained):
    counts = {"أطفال": 150, "اطفال": 25, "إسلام": 20, "كان": 3500, "كأن": 30, "أن": 900, "إن": 200}
    arabic = trained("ar", counts)
    labels = arabic.stemWords(["اطفال", "اسلام", "كان", "كأن", "ان", "إن"])
    assert labels == ["أطفال", "إسلام", "كان", "كأن", "أن", "إن"]


def test_a_careless_source_does_not_make_two_words_of_one(trained):
    arabic = trained(
        "ar", {"أطفال": 10, "اطفال": 40, "إسلام": 10, "اسلام": 30, "أرض": 5, "ارض": 20}
    )
    assert len(arabic.table.forms) == 3


def test_masse_is_parted_where_the_source_writes_both(trained):
    counts = {"Maße": 50, "Masse": 60, "Maß": 70, "Straße": 90, "Strasse": 5, "STRASSE": 40}
    german = trained("de", counts | {"groß": 80, "Fuß": 30, "daß": 300, "dass": 400})
    labels = german.stemWords(["Maße", "Masse", "Mass", "Strasse", "daß", "GROSS"])
    assert labels == ["maße", "masse", "maß", "straße", "dass", "groß"]
    # Or else Maß would look like a form of Masse.
    assert "maß" in german.table.forms


@pytest.mark.parametrize("spelling", ["Maße", "Masse"])
def test_one_spelling_serves_both_until_overrides_part_them(trained, spelling):
    german = trained("de", {spelling: 50, "Maß": 40})
    assert german.stemWords(["Maße", "Masse"]) == [spelling.lower()] * 2
    parted = Lemmatizer(apply_overrides(german.table, {"Maße": "Maß", "Masse": "Masse"}))
    assert parted.stemWords(["Maße", "Masse"]) == ["maß", "masse"]


def test_a_source_without_the_letter_is_no_evidence():
    folded = Source("wordfreq", "list", "CC0", ["strasse"], np.array([100.0]))
    spelt = Source("text", "text", "CC0", ["Straße"], np.array([50.0]))
    vocabulary = combine("de", [folded, spelt], 10)
    assert (vocabulary.spellings, vocabulary.counts.tolist()) == (["Straße"], [150])

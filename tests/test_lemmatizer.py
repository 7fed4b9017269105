import pickle
from itertools import pairwise

import bm25s
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.base import clone
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline

from spacy_unsuplemma import Lemmatizer, UnsupLemmaError, train
from spacy_unsuplemma.model import memo

from .conftest import python


@pytest.mark.parametrize(
    ("lang", "word", "label"),
    [
        ("cs", "ženami", "žena"),
        ("de", "Häusern", "haus"),
        ("en", "CITIES", "city"),
        ("en", "cats", "cat"),
        ("fr", "d’", "de"),
        ("fr", "l'homme", "homme"),
        ("fr", "beaux-frères", "beau-frère"),
        ("en", "runners-up", "runner-up"),
        ("en", "e-mails", "e-mail"),
        ("en", "left-wing", "left-wing"),
    ],
)
def test_default_models(lang, word, label):
    assert Lemmatizer.load(lang)(word) == label


def test_look_alikes_stay_apart():
    words = ["universe", "university", "car", "care", "the", "they"]
    assert len(set(Lemmatizer.load("en").stemWords(words))) == len(words)


def test_roman_numerals_never_meet():
    numerals = ["xvi", "xvii", "xviii", "xxii", "xxiii"]
    assert Lemmatizer.load("fr", level="family").stemWords(numerals) == numerals


def test_unknown_words_follow_the_rules(czech):
    assert "ministerstvech" not in czech.table.rows
    assert czech("ministerstvech") == czech("ministerstvo")
    assert czech("blorfovala") == czech("blorfovali"), "two unknown forms meet at an unseen one"
    assert czech("Qwxz") == "qwxz"


@pytest.mark.parametrize(
    ("phrase", "label"),
    [
        ("Psi psi", "pes pes"),
        ("psi\xa0psi", "pes pes"),
        ("psi \n psi", "pes pes"),
        ("psi, 2 psi (U.S.)", "pes, 2 pes (u.s.)"),
        ("10\xa0000", "10\xa0000"),
    ],
)
def test_each_word_of_a_phrase_is_labelled(tiny_model, phrase, label):
    assert Lemmatizer.load(tiny_model)(phrase) == label


def test_a_phrase_in_the_table_is_one_word(write):
    overrides = write("o.tsv", "psi\tpes\nprahou\tPraha\nhorký pes\tpárek\n")
    lemmatizer = train("cs", counts=write("c.txt", "pes 9\n"), overrides=overrides)
    assert lemmatizer.stemWords(["Horký pes", "horký psi"]) == ["párek", "párek"]
    assert lemmatizer.lemma("psi Prahou") == "pes Praha"


def test_analyze_drops_punctuation_and_keeps_the_rest(czech):
    text = "„Ženy,“ 3,14 (knihy)… ``Viz´´ https://example.org/Ženy, 👍🏽 A@b.cz!"
    expected = [
        "žena",
        "3,14",
        czech("knihy"),
        czech("viz"),
        "https://example.org/Ženy",
        "👍🏽",
        "A@b.cz",
    ]
    assert czech.analyze(text) == expected
    assert czech.analyze(f"{text} " * 500) == expected * 500


def test_combining_marks_never_split_a_word(czech):
    assert [len(czech.analyze(text)) for text in ("किताबें पढ़ीं।", "ọ̀rọ̀ ẹ̀kọ́,", "کِتابیں، ہَیں")] == [
        2
    ] * 3


def test_forms_are_the_cluster(czech):
    forms = czech.forms("Ženami")
    assert {"žena", "ženy", "ženou"} <= set(forms)
    assert set(czech.stemWords(forms)) == {"žena"}
    assert czech.forms("qwxz") == ["qwxz"]
    assert czech.forms("ministerstvech")[-1] == "ministerstvech"


def test_stem_words_takes_any_iterable(czech):
    assert czech.stemWords([]) == []
    assert czech.stemWords(["ženy"]) == czech.stemWords(iter(["ženy"])) == [czech.stemWord("ženy")]


def test_each_lemma_cluster_lies_in_one_family(model, czech):
    family = Lemmatizer.load(model, level="family")
    words = [*czech.table.spellings, *(word + "ského" for word in czech.table.spellings[:3000])]
    assert family.stemWords(words) == family.stemWords(czech.stemWords(words))
    assert len(set(family.stemWords(words))) < len(set(czech.stemWords(words)))


def test_a_family_joins_derived_words():
    lemma, family = Lemmatizer.load("en"), Lemmatizer.load("en", level="family")
    assert lemma("national") != lemma("nation")
    assert family("national") == family("nation")


def test_an_unknown_level_is_refused(model):
    with pytest.raises(UnsupLemmaError, match="'lemma' or 'family'"):
        Lemmatizer.load(model, level="stem")


def test_a_pickle_carries_the_table_and_not_the_cache(model):
    lemmatizer = Lemmatizer.load(model, level="family")
    fresh = pickle.dumps(lemmatizer)
    labels = lemmatizer.stemWords(["ženami", "qwxz"])
    assert pickle.dumps(lemmatizer) == fresh
    assert str(model).encode() not in fresh
    assert pickle.loads(fresh).stemWords(["ženami", "qwxz"]) == labels


def test_the_cache_is_bounded():
    cache = memo.Memo(str.upper, 10)
    assert [cache[f"a{n}"] for n in range(100)] == [f"A{n}" for n in range(100)]
    assert len(cache) <= 10


def test_the_cache_keeps_no_long_text():
    by_text, by_number = memo.Memo(len), memo.Memo(lambda n: "a" * n)
    for n in (5, 1000):
        assert by_text[by_number[n]] == n
    assert (list(by_text), list(by_number)) == (["aaaaa"], [5])


@pytest.mark.parametrize(
    ("call", "heavy"),
    [
        ("analyze('Ženy, x-y')", {"spacy", "sklearn", "numpy", "wordfreq"}),
        ("stemWords(['Ženy', 'A_b', 'R&D', '1998'])", {"regex"}),
        ("stemWords(['25letý', 'Česko-Polsko'])", {"regex"}),
    ],
)
def test_applying_a_model_imports_nothing_heavy(model, call, heavy):
    code = (
        "import sys, spacy_unsuplemma as s\n"
        f"s.Lemmatizer.load({str(model)!r}).{call}\n"
        f"print({heavy} & set(sys.modules))"
    )
    assert python("-c", code).stdout == "set()\n"


def test_help_shows_the_public_names():
    shown = python("-c", "import spacy_unsuplemma as s; help(s)").stdout
    assert "train(" in shown and "vocab_size" in shown and "stemWords(" in shown


def test_as_the_stemmer_of_bm25s(czech):
    options = {"stemmer": czech, "stopwords": None, "show_progress": False}
    index = bm25s.BM25()
    index.index(
        bm25s.tokenize(["Stojí ve městě", "Mluvil s ženami"], **options), show_progress=False
    )
    found, scores = index.retrieve(bm25s.tokenize("žena", **options), k=1, show_progress=False)
    assert found[0, 0] == 1 and scores[0, 0] > 0


def test_as_the_analyzer_of_scikit_learn(czech):
    texts = ["žena", "ženy", "ženou", "ženami", "škola", "školy", "školou", "škole"]
    pipeline = make_pipeline(TfidfVectorizer(analyzer=czech.analyze), LogisticRegression())
    pipeline = pickle.loads(pickle.dumps(clone(pipeline)))
    assert cross_val_score(pipeline, texts, [0] * 4 + [1] * 4, cv=2, n_jobs=2).tolist() == [1, 1]


def test_bytes_give_bytes_as_in_pystemmer(czech):
    label = czech("ženami")
    assert czech.stemWord("Ženami".encode()) == label.encode()
    assert czech.stemWords([b"dogs", "ženami", b"\xff"]) == [czech("dogs").encode(), label, b"\xff"]


@pytest.mark.parametrize("found", [None, 5, float("nan"), ("dogs",)])
def test_other_types_are_refused(czech, found):
    for method in (czech, czech.forms, czech.analyze, lambda word: czech.stemWords(["a", word])):
        with pytest.raises(TypeError, match=f"Expected a str, found {type(found).__name__}"):
            method(found)


def test_one_string_is_not_a_list_of_words(czech):
    with pytest.raises(TypeError, match="list of words"):
        czech.stemWords("ženami")


@given(st.text() | st.text("aáŽ1 .,-'\n\xa0\u0301@/"))
def test_tokenize_gives_the_labels_of_analyze_with_their_offsets(czech, text):
    tokens = czech.tokenize(text)
    assert [token.label for token in tokens] == czech.analyze(text)
    assert all(text[token.start : token.end] == token.text for token in tokens)
    assert all(first.end <= second.start for first, second in pairwise(tokens))

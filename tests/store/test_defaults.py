import hashlib
import shutil

import pytest

from pretraining.datasets import list_wordfreq_languages
from pretraining.packing import pack_table
from spacy_unsuplemma import Lemmatizer, UnsupLemmaError, train
from spacy_unsuplemma.induction.scorer.stages import SHIPPED
from spacy_unsuplemma.store.defaults import DIRECTORY, find_default_file
from spacy_unsuplemma.store.installed import find_wordfreq_file
from spacy_unsuplemma.store.packed import map_lines, sort_by_ending, unpack_table
from spacy_unsuplemma.text.normalize import Normalizer

from ..conftest import python

FILES = sorted(DIRECTORY.glob("*.bin"))


def test_the_files_come_from_the_shipped_weights():
    """If this fails, run `spacy project run default-tables`."""
    checksums = {file.read_bytes().split()[1].decode() for file in FILES}
    assert checksums == {hashlib.sha256(SHIPPED.read_bytes()).hexdigest()}


def test_every_language_of_wordfreq_has_one_and_they_take_at_most_12_megabytes():
    assert sorted(map(find_default_file, list_wordfreq_languages())) == FILES
    assert len(FILES) == 42 and sum(file.stat().st_size for file in FILES) <= 12_000_000


@pytest.mark.slow
@pytest.mark.parametrize("lang", list_wordfreq_languages())
def test_every_table_loads_and_its_labels_are_stable(lang):
    lemmatizer = Lemmatizer.load(lang)
    words = lemmatizer.table.spellings[::50]
    labels = lemmatizer.stemWords([*words, *(word[:1] + word for word in words)])
    assert lemmatizer.lang == lang and lemmatizer.stemWords(labels) == labels


def test_loading_needs_neither_numpy_nor_a_writable_cache(write):
    code = (
        "import sys; from spacy_unsuplemma import Lemmatizer\n"
        "lemmatizer = Lemmatizer.load('sk'); lemmatizer.analyze('Ženami blorfovali x-ami')\n"
        "print(lemmatizer.fingerprint, {'numpy', 'spacy'} & set(sys.modules))"
    )
    done = python("-c", code, UNSUPLEMMA_CACHE=write("file", "") / "cache")
    assert (done.stdout, done.stderr) == (f"{Lemmatizer.load('sk').fingerprint} set()\n", "")


def test_packing_keeps_every_label_and_needs_the_same_list(tmp_path):
    trained = train("el", vocab_size=3000)
    data = pack_table(trained.table, "")
    unpacked = Lemmatizer(unpack_table(data, find_wordfreq_file("el"), "el"))
    words = trained.table.spellings
    assert list(map(unpacked.lemma, words)) == list(map(trained.lemma, words))
    with pytest.raises(UnsupLemmaError, match="needs wordfreq 3.1.1"):
        unpack_table(data, shutil.copy(find_wordfreq_file("bg"), tmp_path), "el")


def test_folding_lines_ignores_exceptions_even_for_a_single_word():
    fold = Normalizer("de", exceptions={"maße": "maße"}).fold
    assert map_lines(fold, ["haus", "maße"]) == ["haus", "masse"]
    assert map_lines(fold, []) == []


def test_rows_are_sorted_by_the_code_points_of_their_reversed_forms():
    forms = ["ba", "až", "a", "é", "𐌰", "ａ", "ab", "ca"]
    assert [forms[row] for row in sort_by_ending(forms)] == sorted(forms, key=lambda f: f[::-1])


def test_training_without_a_source_gives_the_default_table():
    assert train("sk").fingerprint == Lemmatizer.load("sk").fingerprint


@pytest.fixture(scope="module")
def german():
    return train("de", vocab_size=35_000)


@pytest.mark.slow
def test_training_from_wordfreq_keeps_the_commonest_clusters(german):
    default = Lemmatizer.load("de")
    words = default.table.spellings[:5000]
    assert german.stemWords(words) == default.stemWords(words)
    assert [s["kind"] for s in german.table.meta["sources"]] == ["wordfreq", "precomputed"]


def test_rare_words_have_their_usual_spelling_too(german):
    for lemmatizer in german, Lemmatizer.load("de"):
        assert lemmatizer("STRASSENBAHN") == "straßenbahn"
        assert lemmatizer.lemma("strassenbahn") == "Straßenbahn"


def test_labels_have_their_usual_spelling(german):
    assert (german("STRASSEN"), german.lemma("straßen")) == ("straße", "Straße")


@pytest.mark.parametrize(
    ("lang", "words", "lemma"),
    [("en", "is was were been", "be"), ("fr", "est sont était", "être"), ("pl", "pracy", "praca")],
)
def test_common_words_are_named_by_their_citation_form(lang, words, lemma):
    """The scorer alone names these by a commoner form."""
    assert set(train(lang, vocab_size=3000).stemWords(words.split())) == {lemma}


def test_a_users_source_or_threshold_takes_nothing_from_them(write):
    for options in ({"threshold": 0.3}, {"counts": write("c", "kinder 3\nkind 2\n")}):
        [source] = train("de", vocab_size=500, **options).table.meta["sources"]
        assert source["kind"] != "precomputed"


@pytest.mark.slow
def test_a_family_needs_shared_meaning():
    family = Lemmatizer(train("en", vocab_size=30_000).table, "family")
    assert family("manager") == family("management")
    for word, lookalike in [("university", "universe"), ("party", "part"), ("brother", "broth")]:
        assert family(word) != family(lookalike)


def test_a_word_without_its_diacritics_is_in_the_proper_ones_family(czech):
    family = Lemmatizer(czech.table, "family")
    for loose, proper in [
        ("muzu", "můžu"),
        ("zdravotnictvi", "zdravotnictví"),
        ("kvetina", "květina"),
        ("zejmena", "zejména"),
        ("strecha", "střecha"),
    ]:
        assert family(loose) == family(proper)
    assert family("rada") != family("řada")


@pytest.mark.slow
def test_a_loose_spelling_is_no_form_of_the_word_that_it_looks_like():
    table = train("es", vocab_size=30_000).table
    lemma, family = Lemmatizer(table), Lemmatizer(table, "family")
    assert lemma("senor") != lemma("seno")
    assert family("senor") == family("señor")

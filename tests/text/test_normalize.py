import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_unsuplemma import Lemmatizer, train
from spacy_unsuplemma.text.normalize import Normalizer


@pytest.mark.parametrize(
    ("lang", "word", "other"),
    [
        ("en", "HORSES", "horses"),
        ("de", "GRÖSSE", "Größe"),
        ("tr", "IŞIK", "ışık"),
        ("tr", "İNCİ", "inci"),
        ("az", "QIZ", "qız"),
        ("en", "İstanbul", "istanbul"),
        ("el", "ΛΟΓΟΣ", "λόγος"),
        ("cs", unicodedata.normalize("NFD", "příliš"), "příliš"),
        ("ko", unicodedata.normalize("NFD", "학교"), "학교"),
        ("uk", "мʼясо", "м'ясо"),
        ("it", "dell’arte", "dell'arte"),
        ("uz", "oʻzbek", "o‘zbek"),
        ("ro", "ţară", "țară"),
        ("fa", "كتابي", "کتابی"),
        ("fa", "کتاب\u200cها", "کتابها"),
        ("ar", "كِتَـاب", "كتاب"),
        ("he", "שָׁלוֹם", "שלום"),
        ("ru", "ещё", "еще"),
        ("ru", "доро\u0301га", "дорога"),
        ("en", "\ufeffof\u200bﬁce\u200e", "office"),
        ("en", "ｗｉｄｅ", "wide"),
        ("en", "e‑mail", "e-mail"),
        ("fa", "خانه\u0654", "خانه"),
        ("fa", "خانۀ", "خانه"),
        ("fa", "رئیس", unicodedata.normalize("NFD", "رئیس")),
        ("ur", "خانۂ", "خانہ"),
        ("ur", "محمد\u0610", "محمد"),
        ("el", "Μαΐου", "ΜΑΪΟΥ"),
        ("el", "Μάιος", "ΜΑΪΟΣ"),
        ("grc", "Μαΐου", "Μαΐου".upper()),
        ("grc", "Καὶ", "καί"),
        ("grc", unicodedata.normalize("NFD", "ἂν"), "ἄν"),
        ("cu", "и\u0485мѧ", "имѧ"),
        ("ga", "nAthair", "n-athair"),
        ("ga", "tÚdarás", "t-údarás"),
        ("gd", "hAlba", "h-Alba"),
        ("hy", "Եվ", "և"),
        ("hy", "ինչո՞ւ", "ինչու"),
        ("th", "ท\u0e4d\u0e32", "ท\u0e33"),
        ("fi", "EU:N", "eu:n"),
        ("la", "Vīvō", "uiuo"),
        ("la", "JAM-que", "iam-que"),
        ("la", "cælum", "caelum"),
        ("fr", "ŒUVRE", "oeuvre"),
        ("grc", "σοφῐ́ᾱ", "σοφία"),
    ],
)
def test_ways_to_write_one_word(lang, word, other):
    normalize = Normalizer(lang)
    assert normalize(word) == normalize(other) != ""


@pytest.mark.parametrize(
    ("lang", "word", "other"),
    [
        ("tr", "KIR", "kir"),
        ("cs", "byt", "být"),
        ("hi", "कल", "काल"),
        ("yo", "ọkọ̀", "ọkọ́"),
        ("ga", "nAthair", "Nathair"),
        ("fa", "آب", "اب"),
        ("la", "XIV", "xiu"),
        ("it", "vova", "uova"),
        ("grc", "ἢ", "ἡ"),
    ],
)
def test_different_words(lang, word, other):
    assert Normalizer(lang)(word) != Normalizer(lang)(other)


@pytest.mark.parametrize(
    "token",
    ["2024", "1.000,5", "٣٤", "½", "…", "—", "\u200b", " ", "\n", "👩‍🔬", "ℹ️", "ℹ", "™", ":-D",
     "HTTP://Example.org/Ženy", "www.Example.org", "Example.org/Ženy", "Ženy@Example.org", "@Ženy",
     "\ud800", "Ž" * 201],
    ids=ascii,
)  # fmt: skip
def test_what_is_not_a_word_keeps_its_text(czech, token):
    assert czech(token) == token


def test_words_that_differ_in_a_number_stay_apart(czech):
    words = ["15letá", "16letá", "15letého", "3d", "4d", "mp3", "mp4", "vii", "viii", "xii", "xi"]
    labels = czech.stemWords(words)
    assert [[c for c in label if c.isdigit()] for label in labels] == [
        [c for c in word if c.isdigit()] for word in words
    ]
    assert len(set(labels[3:])) == len(words[3:])


def test_labels_keep_the_spelling_of_the_source(write):
    counts = write("counts.txt", "Straße 90\nStrasse 5\nwasn’t 9\n")
    lemmatizer = train("de", counts=counts)
    assert lemmatizer.stemWords(["STRASSE", "wasn't", "Fußweg"]) == ["straße", "wasn’t", "fußweg"]
    assert lemmatizer.lemma("strasse") == "Straße"


@pytest.mark.parametrize(
    ("lang", "known", "unknown"),
    [
        ("hy", "Երևան", "արև"),
        ("xcl", "եւս", "թեւ"),
        ("th", "น้\u0e33", "ท\u0e33"),
        ("lo", "ໝາ", "ໜ້າ"),
    ],
)
def test_labels_are_not_respelt(write, lang, known, unknown):
    lemmatizer = train(lang, counts=write("counts.txt", f"{known} 9\n"))
    assert lemmatizer.stemWords([known, unknown]) == [known.lower(), unknown]


@pytest.mark.parametrize("level", ["lemma", "family"])
def test_abbreviations_and_names_from_programs_are_not_inflected(model, level):
    words = ["U.S.", "s.r.o.", "ženami.", "moje_ženami", "R&Dami"]
    assert Lemmatizer.load(model, level=level).stemWords(words) == [w.lower() for w in words]


def test_ancient_greek_is_cited_with_an_acute_accent(write):
    lemmatizer = train("grc", counts=write("counts.txt", "Θεὸς 90\nθεός 5\nκαὶ 99\n"))
    assert lemmatizer.stemWords(["θεὸς", "Καὶ", "ἀγαθὸς"]) == ["θεός", "καί", "ἀγαθός"]
    assert lemmatizer.lemma("θεὸς") == "Θεός"


def test_the_final_sigma_comes_back():
    greek = train("el", vocab_size=3000)
    assert greek("ΤΟΥΣ") == greek("τους")
    assert "τους" in greek.forms("τους")
    assert not [word for word in greek.table.spellings if len(word) > 1 and word.endswith("σ")]


LETTERS = "aeiyžnmíIİıßẞςσΣάὰё'’-.@/ 1²¼Ꭰ\u0301\u0307\u00ad\u200cـَي한ᄒﬁǅAљևำ՞:\u0654"
STRINGS = st.one_of(
    st.text(st.characters(exclude_categories=())),
    st.text(LETTERS, max_size=10),
    st.tuples(
        st.text(LETTERS, max_size=3),
        st.sampled_from(["žen", "knih", "blorf"]),
        st.text(LETTERS, max_size=4),
    ).map("".join),
)


@pytest.mark.parametrize("level", ["lemma", "family"])
def test_any_string_has_a_label_that_is_its_own_label(model, level):
    lemmatizer = Lemmatizer.load(model, level=level)

    @given(STRINGS)
    def check(word):
        label = lemmatizer(word)
        assert bool(label) == bool(word)
        assert lemmatizer(label) == label
        assert all(lemmatizer.analyze(word))

    check()
    labels = set(lemmatizer.stemWords(lemmatizer.table.spellings))
    assert all(lemmatizer(label) == label for label in labels)


@given(
    st.sampled_from(
        ["en", "tr", "el", "ru", "ar", "fa", "ko", "ga", "hy", "sr", "grc", "la", "fr"]
    ),
    STRINGS,
)
def test_normalising_twice_changes_nothing(lang, word):
    normalizer = Normalizer(lang)
    plain = normalizer.plain(word)
    assert normalizer.plain(plain) == plain


def test_labels_keep_the_ligatures_and_consonant_letters_of_the_source(write):
    french = train("fr", counts=write("fr.txt", "cœur 9\ncoeur 2\n"))
    assert french.stemWords(["coeur", "CŒUR"]) == ["cœur", "cœur"]
    assert french("œillet") == french("oeillet") and french.lemma("Œdipe") == "Œdipe"
    assert train("la", counts=write("la.txt", "vir 9\n"))("uir") == "vir"

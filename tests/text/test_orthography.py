import pickle
import random

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from spacy_unsuplemma import Lemmatizer, UnsupLemmaError, train
from spacy_unsuplemma.model.publishing import publishable
from spacy_unsuplemma.text.orthography import Orthography, detect_letters

from .. import toy

# The toy language with a digit, a click, a length mark and a glottal stop as letters.
RESPELLING = str.maketrans({"z": "3", "g": "!", "u": "u:", "y": "'"})
SENTENCES = "".join(toy.text().splitlines(keepends=True)[:1500])
TEXT = SENTENCES.translate(RESPELLING)
STEMS = [stem.translate(RESPELLING) for stem in toy.stems(30)]


@pytest.fixture(scope="module")
def directory(tmp_path_factory):
    directory = tmp_path_factory.mktemp("orthography")
    (directory / "text.txt").write_text(TEXT + "ba3a_secret ba333a ba3a@x.org pa3word7\n" * 5)
    train("qaa", directory / "model", text=directory / "text.txt")
    return directory


@pytest.fixture(scope="module")
def lemmatizer(directory):
    return Lemmatizer.load(directory / "model")


def test_letters_that_the_text_shows_are_learned_and_reported(write, said):
    lemmatizer = train("qaa", text=write("a.txt", TEXT[:20_000]))
    assert lemmatizer.table.orthography.letters == "!'3:"
    assert "! ' 3 :" in said.text
    assert train("qaa", text=write("a.txt", TEXT[:20_000]), letters="").analyze("ri'") == ["ri"]


def decorate_words(template):
    rng = random.Random(0)
    words = SENTENCES.split()
    return " ".join(template.format(w, rng.randrange(10), rng.getrandbits(24)) for w in words)


@pytest.mark.parametrize(
    "template",
    ["'{}'", "‘{}’", "{}: Yes!", "{}?", "{1}{0}", "{}{}", "{2:x}", "a{1}{0}", "l'{}", "{}!And"],
)
def test_quotations_verse_numbers_and_identifiers_are_no_letters(template):
    assert detect_letters(decorate_words(template)) == ""


def test_words_with_extra_letters_inflect(lemmatizer):
    joined = [lemmatizer(stem + "'") == lemmatizer(stem + "a") for stem in STEMS]
    assert sum(joined) > 0.8 * len(STEMS)
    assert lemmatizer("!a3o3olami") == lemmatizer("!a3o3ola") == lemmatizer("!A3o3olami")
    assert set("".join(lemmatizer.table.spellings)) <= set(TEXT + "w")


@pytest.mark.parametrize(
    "tokens",
    ["ri' , ka: .", "( !Xóõ ) !", "3ii3i’ ?", "u-Abrahama", "12:30 ) 33 :", "http://a.org/ri ."],
)
def test_every_interface_tokenizes_alike(tokens, directory, lemmatizer, run):
    expected, text = tokens.split(), tokens.replace(" ", "")
    assert [token.text for token in spacy.load(directory / "model")(text)] == expected
    rows = run("lemmatize", directory / "model", "--format", "tsv", stdin=text).split("\n")
    assert [row.split("\t")[0] for row in rows if row] == expected
    assert [token.text for token in lemmatizer.tokenize(text)] == [t for t in expected if t[1:]]


def test_the_saved_tokenizer_survives_serialization(directory, tmp_path):
    nlp = spacy.load(directory / "model")
    nlp.tokenizer.add_special_case("ab", [{"ORTH": "a"}, {"ORTH": "b"}])
    nlp.to_disk(tmp_path)
    for copy in spacy.load(tmp_path), pickle.loads(pickle.dumps(nlp)):
        [doc] = copy.pipe(["ri',  ka:\nab"])
        assert [token.text for token in doc] == ["ri'", ",", " ", "ka:", "\n", "a", "b"]


def test_identifiers_and_numbers_stay_out_of_the_model(lemmatizer):
    words = " ".join(publishable(lemmatizer.table).spellings)
    assert not any(part in words for part in ("secret", "333", "@", "word"))
    assert lemmatizer.stemWords(["3", "33", "ba333a"]) == ["3", "33", "ba333a"]


def test_examples_and_headwords_keep_their_letters(write):
    lemmatizer = train(
        "qaa",
        counts=write("counts.txt", "bee3 9\nbee 8\nbeeti 5\n"),
        examples=write("answers.csv", "form,label,guess\nbeeti,bee3,bee\n"),
        headwords=write("headwords.txt", "noo3\nnoo2\n"),
        letters="3",
    )
    assert lemmatizer("beeti") == "bee3"
    assert {"noo3", "noo"} <= set(lemmatizer.table.spellings)


def test_case_sensitive_words_stay_apart(write, run):
    counts = write("counts.txt", "qat 9\nQat 8\nQatmey 3\n")
    overrides = write("overrides.txt", "Qatmey Qat\nqatmey qat\n")
    options = "--counts", counts, "--overrides", overrides, "--case-sensitive"
    run("train", "tlh", *options, "--output", "model")
    labels = Lemmatizer.load("model").analyze("qat Qat Qatmey qatmey, DIS!")
    assert labels == ["qat", "Qat", "Qat", "qat", "DIS"]
    with pytest.raises(UnsupLemmaError, match="case-sensitive"):
        run("export", "model", "--format", "opensearch", "--output", "list.txt")


@pytest.mark.parametrize("letters", ["@", "3 '", "_"])
def test_the_characters_of_identifiers_cannot_be_letters(letters):
    with pytest.raises(UnsupLemmaError, match="cannot be a letter"):
        train("cs", letters=letters)


@given(st.text("aAßé3'’:!-. ", max_size=8), st.booleans())
def test_normalization_is_idempotent_and_tokens_add_up(text, is_case_sensitive):
    orthography = Orthography("!'3:", is_case_sensitive)
    normalizer = orthography.make_normalizer("qaa")
    for chunk in text.split():
        tokens = orthography.make_tokenizer().split(chunk)
        assert "".join(tokens) == chunk
        assert all(map(normalizer.is_form, filter(None, map(normalizer, tokens))))

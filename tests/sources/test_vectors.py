import gzip

import numpy as np
import pytest
import spacy
from spacy.vectors import Vectors

from spacy_unsuplemma import UnsupLemmaError, train

from .. import toy

ROWS = "pes 1 0 0\npsa 0.9 0.1 0\nk\xa0vodě 0 1 0\nmyš 0 0 1\n"


def paper(vectors, lang="cs", **options):
    return train(lang, vectors=vectors, method="paper", **options)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.vec", "4 3\n" + ROWS.replace("\n", " \n")),
        ("a.txt", ROWS),
        ("a.vec", "\ufeff4 3\r\n" + ROWS.replace("\n", "\r\n") + "\r\n"),
        ("a.vec.gz", gzip.compress(f"4 3\n{ROWS}".encode(), mtime=0)),
    ],
    ids=range(4),
)
def test_files(write, name, content):
    lemmatizer = paper(write(name, content))
    assert lemmatizer.table.spellings == ["pes", "psa", "k\xa0vodě", "myš"]


def test_no_more_is_read_than_is_needed(write):
    assert len(paper(write("a.vec", f"9 3\n{ROWS}broken\n"), vocab_size=4).table.forms) == 4


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.vec", f"5 3\n{ROWS}kůň 0.1", "a.vec, line 6"),
        ("a.vec", f"9 3\n{ROWS}", "promises 9 rows, found 4"),
        ("a.vec", f"{ROWS}kůň 1 x 3\n", "line 5"),
        ("a.vec", f"{ROWS}kůň 1 nan 3\n", "line 5"),
        ("a.vec", "", "no vectors"),
        ("a.vec", "1 100000\n", "limit is 4,096"),
        ("cc.cs.300.bin", b"\xba\x16\x4f\x2f", "cc.cs.300.vec"),
    ],
    ids=range(7),
)
def test_refusals(write, name, content, message):
    with pytest.raises(UnsupLemmaError, match=message):
        paper(write(name, content))


def test_alphabetical_vectors_are_put_in_order_of_frequency(write):
    vectors = write("a.vec", toy.vectors_file(dict(sorted(toy.vectors().items()))))
    with pytest.raises(UnsupLemmaError, match="no order of frequency"):
        paper(vectors, "wo")
    found = paper(vectors, "wo", counts=write("c.txt", toy.counts_file()), vocab_size=500)
    assert set(found.table.forms[:20]) <= set(list(toy.counts())[:30])


@pytest.mark.parametrize("kept", [None, 4000])
@pytest.mark.slow
def test_full_and_pruned_pipelines(tmp_path, kept):
    nlp = spacy.blank("yo")
    for word, vector in {"case": np.ones(24, "f"), **toy.vectors()}.items():
        nlp.vocab.set_vector(word, vector)
    if kept:
        nlp.vocab.prune_vectors(kept)
    nlp.meta["license"] = "GPL-3"
    nlp.to_disk(tmp_path)
    lemmatizer = train("yo", vectors=tmp_path)
    assert toy.share_right(lemmatizer) > 0.8
    assert "case" in lemmatizer.table.forms, "one of spaCy's built-in strings"
    assert lemmatizer.table.meta["sources"][0]["licence"] == "GPL-3"
    assert train("yo", vectors=nlp).table.forms == lemmatizer.table.forms


def test_floret_vectors_take_their_words_from_wordfreq(tmp_path):
    nlp = spacy.blank("cs")
    data = np.random.default_rng(0).normal(size=(5000, 32)).astype("f")
    nlp.vocab.vectors = Vectors(data=data, mode="floret", minn=3, maxn=4, hash_count=2)
    nlp.to_disk(tmp_path)
    lemmatizer = paper(tmp_path, vocab_size=2000)
    assert lemmatizer("kterou") == lemmatizer("který")
    assert [source["kind"] for source in lemmatizer.table.meta["sources"]] == [
        "wordfreq",
        "vectors",
    ]


def test_pipelines_that_will_not_do(tmp_path):
    spacy.blank("de").to_disk(tmp_path)
    for lang, source, message in (
        ("de", tmp_path, "has no vectors"),
        ("cs", tmp_path, "'de', not 'cs'"),
        ("de", "de_no_such_pipeline", "spacy download"),
    ):
        with pytest.raises(UnsupLemmaError, match=message):
            train(lang, vectors=source)


@pytest.mark.parametrize(("name", "licence"), [("Explosion Vectors", "CC0"), ("WikiNER", "GPL-3")])
def test_the_licence_is_that_of_the_vectors_where_they_have_their_own(name, licence):
    nlp = spacy.blank("cs")
    nlp.vocab.set_vector("pes", np.ones(3, "f"))
    nlp.meta.update(license="GPL-3", sources=[{"name": name, "license": "CC0"}])
    assert [source["licence"] for source in paper(nlp).table.meta["sources"]] == [licence]

import shutil
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import spacy
import wordfreq

from spacy_unsuplemma import Lemmatizer, UnsupLemmaError
from spacy_unsuplemma.store import cache

from .. import toy
from ..conftest import python

LOAD = "from spacy_unsuplemma import Lemmatizer as L; L.load('hi'); print(L.load('hi').fingerprint)"


def add_toy_vectors(nlp):
    for word, vector in toy.vectors().items():
        nlp.vocab.set_vector(word, vector)
    return nlp


def get_source_kinds(component):
    return [source["kind"] for source in component.lemmatizer.table.meta["sources"]]


def test_the_default_table_comes_before_the_pipelines_vectors(said):
    nlp = add_toy_vectors(spacy.blank("cs"))
    component = nlp.add_pipe("unsup_lemmatizer")
    assert nlp("Ženy")._.lemma_clusters == ["žena"]
    assert component.lemmatizer.fingerprint == Lemmatizer.load("cs").fingerprint
    assert (
        f"the default table for 'cs', fingerprint {component.lemmatizer.fingerprint}" in said.text
    )


@pytest.mark.slow
def test_a_table_from_the_vectors_can_be_requested():
    config = {"use_vectors": True}
    nlp, default = spacy.blank("hi"), Lemmatizer.load("hi")
    generator = np.random.default_rng(0)
    lemma_vectors = defaultdict(lambda: generator.normal(size=24))
    for word in wordfreq.top_n_list("hi", 10_000):
        nlp.vocab.set_vector(word, lemma_vectors[default(word)] + 0.2 * generator.normal(size=24))
    component = nlp.add_pipe("unsup_lemmatizer", config=config)
    assert get_source_kinds(component) == ["wordfreq", "vectors"]
    with pytest.raises(UnsupLemmaError, match="has no vectors"):
        spacy.blank("hi").add_pipe("unsup_lemmatizer", config=config).initialize()


@pytest.mark.slow
def test_a_language_without_a_default_table_uses_the_vectors(capsys, monkeypatch):
    def count_builds():
        component = add_toy_vectors(spacy.blank("yo")).add_pipe("unsup_lemmatizer")
        assert get_source_kinds(component) == ["vectors"]
        assert toy.share_right(component.lemmatizer) > 0.9
        return capsys.readouterr().err.count("building")

    assert (count_builds(), count_builds()) == (1, 0)
    monkeypatch.setattr(cache, "hash_package", lambda: "other code or weights")
    assert count_builds() == 1


def test_an_installed_package_says_that_it_replaces_the_default(
    tiny_model, tmp_path, monkeypatch, caplog
):
    shutil.copytree(tiny_model, tmp_path / "cs_unsuplemma/cs_unsuplemma-1.0")
    monkeypatch.syspath_prepend(tmp_path)
    assert Lemmatizer.load("cs").fingerprint == Lemmatizer.load(tiny_model).fingerprint
    assert "package cs_unsuplemma in place of the default table" in caplog.text


@pytest.mark.parametrize("lang", ["nn", "af"])
def test_a_related_language_is_never_used(lang):
    with pytest.raises(UnsupLemmaError, match=f"unsuplemma train {lang} --text"):
        Lemmatizer.load(lang)


def test_a_code_is_read_as_typed_even_beside_a_folder_of_that_name(tmp_path, monkeypatch):
    (tmp_path / "cs").mkdir()
    monkeypatch.chdir(tmp_path)
    assert len({Lemmatizer.load(code).fingerprint for code in ("cs", "CS", "cs-CZ")}) == 1


def test_processes_share_one_cached_table_and_replace_a_damaged_one(tmp_path):
    with ThreadPoolExecutor(3) as pool:
        runs = list(pool.map(lambda _: python("-c", LOAD, UNSUPLEMMA_CACHE=tmp_path), range(3)))
    assert len({run.stdout for run in runs}) == 1 and runs[0].stdout

    [cached] = tmp_path.glob("*.bin")
    content = cached.read_bytes()
    cached.write_bytes(content[:-9])
    assert python("-c", LOAD, UNSUPLEMMA_CACHE=tmp_path).stdout == runs[0].stdout
    assert cached.read_bytes() == content

import json
import os
import re
from pathlib import Path

import pytest
import spacy

from spacy_unsuplemma import Lemmatizer, UnsupLemmaError, train
from spacy_unsuplemma.export.exporter import TARGETS, export_table, get_setup_path

from ..conftest import cli


def test_tsv_with_the_users_own_words(model, czech, tmp_path, write):
    words = write("words.txt", "Ministerstvech;12\r\nqwxz\n")
    cli("export", model, "--format", "tsv", "--output", tmp_path / "out", "--words", words)
    entries = dict(line.split("\t") for line in (tmp_path / "out").read_text("utf-8").splitlines())
    assert list(entries.values()) == czech.stemWords(entries)
    assert entries["ministerstvech"] == czech("ministerstvo")
    assert len(entries) > 0.99 * len(czech.table.forms)


def test_the_lookup_lemmatizer_of_spacy(model, tmp_path):
    cli("export", model, "--format", "spacy", "--output", tmp_path / "out.json")
    lookups = spacy.lookups.Lookups()
    lookups.add_table("lemma_lookup", json.loads((tmp_path / "out.json").read_bytes()))
    nlp = spacy.blank("cs")
    nlp.add_pipe("lemmatizer", config={"mode": "lookup"}).initialize(lookups=lookups)
    assert [token.lemma_ for token in nlp("Ženy ženami")] == ["žena", "žena"]


def test_what_a_format_cannot_express_is_skipped_and_counted(tmp_path, write):
    overrides = write("o.tsv", "a\tx => y\nb\tx*\nc\t=x\nd e\tf\n")
    train("cs", tmp_path / "m", counts=write("c.txt", "pes 1\n"), overrides=overrides)
    for name, kept in (("opensearch", "b c"), ("postgres", "c"), ("tsv", "a b d")):
        done = cli("export", tmp_path / "m", "--format", name, "--output", tmp_path / "out")
        lines = (tmp_path / "out").read_text().splitlines()
        assert [line[0] for line in lines if line[0] in "abcd"] == kept.split()
        assert f"Skipped {9 - len(lines)} " in done.stderr


@pytest.mark.parametrize(
    ("lang", "word", "variant"),
    [
        ("de", "strasse", "straße"),
        ("ru", "еще", "ещё"),
        ("ro", "țări", "ţări"),
        ("ar", "أطفال", "اطفال"),
        ("fa", "کتابی", "كتابي"),
        ("sr", "knjiga", "књига"),
        ("sr", "књига", "knjiga"),
    ],
)
def test_a_server_gets_the_other_spellings(tmp_path, write, lang, word, variant):
    export_table(train(lang, counts=write("c.txt", f"{word} 9\n")), "postgres", tmp_path / "out")
    assert f"{variant} {word}" in (tmp_path / "out").read_text("utf-8").splitlines()


def test_the_set_up_names_the_list_as_the_server_allows(tiny_model, tmp_path):
    lemmatizer, folder = Lemmatizer.load(tiny_model), tmp_path / "out"
    for name in ("opensearch", "postgres", "tsv"):
        export_table(lemmatizer, name, folder / "My's lemmas.txt")
    assert len(list(folder.iterdir())) == 3
    body = json.loads((folder / "My's lemmas.txt.json").read_bytes())
    rules = body["settings"]["analysis"]["filter"]["lemmas"]
    assert rules["rules_path"] == "analysis/My's lemmas.txt"
    assert "tsearch_data/my_s_lemmas.syn" in (folder / "My's lemmas.txt.sql").read_text("utf-8")


def test_a_device_gets_no_set_up_file():
    assert get_setup_path("postgres", Path(os.devnull)) is None


def test_numbers_and_addresses_stay_out_of_the_list(tiny_model, tmp_path):
    for name in TARGETS:
        export_table(Lemmatizer.load(tiny_model), name, tmp_path / "out", ["4111-1111", "Eva@b.cz"])
        assert not re.search("4111|@", (tmp_path / "out").read_text("utf-8"))


def test_the_set_up_is_not_written_over_the_words(tiny_model, run, write):
    words = write("out.sql", "psi")
    with pytest.raises(UnsupLemmaError, match="which this command reads"):
        run("export", tiny_model, "--format", "postgres", "--output", "out", "--words", words)


@pytest.mark.parametrize("name", TARGETS)
def test_identifiers_and_unchanged_words_stay_out_of_the_list(tiny_model, run, write, name):
    words = write("words.csv", "word,count\nCZ6508000000192000145399 Hunter2 pa_ss Swordfish,1\n")
    run("export", tiny_model, "--format", name, "--words", words, "-o", "out")
    assert not re.search("(?i)cz65|hunter|pa_ss|swordfish", Path("out").read_text("utf-8"))


@pytest.mark.parametrize(("name", "suffix"), [("opensearch", "json"), ("postgres", "sql")])
def test_only_an_unedited_set_up_file_is_replaced(tiny_model, run, write, name, suffix):
    command = ["export", tiny_model, "--format", name, "-o", "keep"]
    run(*command)
    run(*command)
    Path("keep").unlink()
    for content in Path(f"keep.{suffix}").read_text("utf-8") + "\n", "{}":
        path = write(f"keep.{suffix}", content)
        with pytest.raises(UnsupLemmaError, match=f"would replace .*keep.{suffix}"):
            run(*command)
        assert path.read_text("utf-8") == content and not Path("keep").exists()

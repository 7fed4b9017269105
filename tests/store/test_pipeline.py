"""Model folders: what is in them, and that nothing is lost when one is written."""

import os
import shutil
import stat

import numpy as np
import pytest
import spacy

from spacy_unsuplemma import Lemmatizer, UnsupLemmaError, train

from .. import toy
from ..conftest import ROOT, cli, python, refusal

TABLE = "unsup_lemmatizer/table.bin"
RELEASED = ROOT / "tests/model/format_1"


@pytest.fixture
def retrain(write):
    counts = write("counts/c.txt", "a 1\n")
    return lambda folder, lang="de": train(lang, folder, counts=counts)


@pytest.fixture(params=["current", "released"])
def either(request, model, tmp_path):
    source = model if request.param == "current" else RELEASED / "cs"
    return shutil.copytree(source, tmp_path / "model")


@pytest.fixture
def copy(model, tmp_path):
    return shutil.copytree(model, tmp_path / "model")


def contents(folder):
    return {
        path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


@pytest.mark.slow
def test_training_twice_gives_the_same_bytes(tmp_path, write):
    text = write("text.txt", toy.text() * 18)
    for n in (1, 2):
        cli("train", "wo", "--text", text, "--jobs", n, "-o", tmp_path / str(n), PYTHONHASHSEED=n)
    assert contents(tmp_path / "1") == contents(tmp_path / "2")


@pytest.mark.parametrize(
    ("lang", "pipeline"), [("quc", "xx"), ("ja", "xx"), ("no", "nb"), ("DE", "de")]
)
def test_any_language_code_gives_a_pipeline(tmp_path, write, lang, pipeline):
    train(lang, tmp_path / "m", counts=write("c.txt", "a 1\n"))
    assert spacy.load(tmp_path / "m").lang == pipeline
    assert Lemmatizer.load(tmp_path / "m").lang == lang.lower()


def test_a_folder_that_is_not_a_model_is_left_alone(tmp_path, write):
    write("notes/meta.json", '{"components": ["ner", "unsup_lemmatizer"]}')
    before = contents(tmp_path)
    for output in ("notes", "notes/meta.json"):
        assert "is not a model" in refusal("train", "cs", "-o", tmp_path / output)
    assert contents(tmp_path) == before


CHANGES = {
    "vectors": lambda nlp: nlp.vocab.set_vector("a", np.ones(3, "f")),
    "tokenizer": lambda nlp: nlp.tokenizer.add_special_case("ab", [{"ORTH": "a"}, {"ORTH": "b"}]),
    "config": lambda nlp: nlp.config["training"].update(dropout=0.3),
    "meta": lambda nlp: nlp.meta.update(author="me"),
    "lookups": lambda nlp: nlp.vocab.lookups.add_table("mine", {"a": "b"}),
    "strings": lambda nlp: nlp.vocab.strings.add("my label"),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_model_that_was_changed_and_saved_is_left_alone(either, tmp_path, retrain, change):
    nlp = spacy.load(either)
    CHANGES[change](nlp)
    for folder in (either, tmp_path / "elsewhere"):
        nlp.to_disk(folder)
        before = contents(folder)
        with pytest.raises(UnsupLemmaError, match=f"replace your .*{change}"):
            retrain(folder)
        assert contents(folder) == before


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("config.cfg", 'level = "lemma"', 'level = "family"'),
        ("config.cfg", "[paths]", "# my note\n[paths]"),
        ("meta.json", "CC BY-SA 4.0", "MIT"),
        ("meta.json", "{", "["),
    ],
)
def test_a_file_edited_by_hand_is_left_alone(either, retrain, name, old, new):
    (either / name).write_text((either / name).read_text().replace(old, new, 1))
    with pytest.raises(UnsupLemmaError, match=f"replace your {name}"):
        retrain(either)


def test_a_users_pipeline_with_only_our_component_is_left_alone(model, tmp_path, retrain):
    nlp = spacy.blank("cs")
    nlp.add_pipe("unsup_lemmatizer", config={"model": str(model)})
    nlp.to_disk(tmp_path / "mine")
    with pytest.raises(UnsupLemmaError, match="is not a model as"):
        retrain(tmp_path / "mine")


@pytest.mark.parametrize("name", ["ar", "cs", "paper", "spellings"])
def test_a_model_of_the_release_can_be_retrained(tmp_path, retrain, name):
    folder = shutil.copytree(RELEASED / name, tmp_path / "model")
    for lang in ("de", "wo"):
        assert retrain(folder, lang).fingerprint == Lemmatizer.load(folder).fingerprint
        assert spacy.load(folder)("A")[0].lemma_


def test_a_damaged_table_or_windows_line_endings_do_not_stop_retraining(either, retrain):
    (either / TABLE).write_bytes(b"")
    for file in (either / "config.cfg", either / "meta.json", either / "vocab/strings.json"):
        file.write_bytes(file.read_bytes().replace(b"\n", b"\r\n"))
    assert retrain(either).fingerprint == Lemmatizer.load(either).fingerprint


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX permissions")
def test_retraining_keeps_permissions(copy, tmp_path, retrain):
    (empty := tmp_path / "empty").mkdir()
    modes = {path: 0o700 if path.is_dir() else 0o600 for path in (empty, copy, *copy.rglob("*"))}
    for path, mode in modes.items():
        path.chmod(mode)
    retrain(copy), retrain(empty)
    assert {path: stat.S_IMODE(path.stat().st_mode) for path in modes} == modes


@pytest.mark.parametrize(
    "leftover", [".out.k3_x9abc.part/model/a", "out/.out.k3_x9abc.part/model/a"]
)
def test_what_a_killed_run_of_the_release_left_is_removed(tmp_path, write, retrain, leftover):
    write(leftover, "")
    retrain(tmp_path / "out")
    assert not list(tmp_path.rglob("*.part"))


def test_retraining_keeps_the_users_own_files(copy, write):
    corrections = write("model/review.csv", "kočky,kočka\n")
    train("de", copy, counts=write("c.txt", "a 1\n"))
    assert spacy.load(copy).lang == "de"
    assert corrections.exists()


def test_a_failed_run_leaves_the_model_intact(copy, write):
    before = contents(copy)
    refusal("train", "cs", "--vectors", write("v.vec", "2 2\na 1 2\nb 1\n"), "-o", copy)
    assert contents(copy) == before


@pytest.mark.slow
def test_a_full_disk_leaves_the_model_intact(copy):
    pytest.importorskip("resource")
    before = contents(copy)
    code = (
        "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))\n"
        "from spacy_unsuplemma.cli import main; main()"
    )
    done = python("-c", code, "train", "cs", "--vocab-size", 10_000, "-o", copy)
    assert done.returncode == 1 and "Cannot write" in done.stderr and "Traceback" not in done.stderr
    assert contents(copy) == before


@pytest.mark.parametrize("renames", [1, 3, 4, 7])
@pytest.mark.slow
def test_a_run_killed_between_any_two_renames_leaves_a_model(copy, write, retrain, renames):
    code = f"""
import itertools, os
from spacy_unsuplemma.cli import main
replace, done = os.replace, itertools.count()
os.replace = lambda *paths: os._exit(9) if next(done) == {renames} else replace(*paths)
main()
"""
    done = python("-c", code, "train", "de", "--counts", write("c.txt", "a 1\n"), "-o", copy)
    assert done.returncode == 9
    assert spacy.load(copy)("Ženy")._.lemma_clusters in (["žena"], ["ženy"])
    assert list(copy.glob("*.part"))
    retrain(copy)
    assert not list(copy.glob("*.part"))


def test_a_truncated_or_altered_table_is_refused(copy):
    data = (copy / TABLE).read_bytes()
    places = [0, 5, 12, 20, 90, 200, len(data) // 2, len(data) - 1]
    altered = [data[:i] + bytes([data[i] ^ 1]) + data[i + 1 :] for i in places]
    for damaged in [*(data[:i] for i in places), *altered, data + b"\0"]:
        (copy / TABLE).write_bytes(damaged)
        with pytest.raises(UnsupLemmaError, match="damaged"):
            Lemmatizer.load(copy)
    with pytest.raises(UnsupLemmaError, match="damaged"):
        spacy.load(copy)
    (copy / TABLE).unlink()
    assert "table.bin" in refusal("inspect", copy)


def test_a_newer_format_is_refused(copy):
    magic, version, rest = (copy / TABLE).read_bytes().split(b" ", 2)
    (copy / TABLE).write_bytes(b"%s %d %s" % (magic, int(version) + 1, rest))
    assert "Upgrade spacy-unsuplemma" in refusal("inspect", copy)

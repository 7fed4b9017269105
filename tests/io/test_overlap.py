import os
import shutil
import subprocess
import sys

import pytest
import spacy

from spacy_unsuplemma import UnsupLemmaError, train

from ..conftest import ROOT


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


@pytest.fixture
def files(tmp_path, tiny_model, write):
    shutil.copytree(tiny_model, tmp_path / "M")
    write("gold/cs_sample.conllu", (ROOT / "assets/sample/cs_sample.conllu").read_bytes())
    write("dir/a.txt", "psi\n")
    write("other/b.txt", "psi\n")
    mine = write("mine.txt", "psi 5\n")
    os.link(mine, tmp_path / "hard.txt")
    (tmp_path / "soft.txt").symlink_to(mine)
    (tmp_path / "dir/linked").symlink_to(tmp_path / "other")
    return contents(tmp_path)


@pytest.mark.parametrize(
    "command",
    [
        "export M --format tsv --words mine.txt -o mine.txt",
        "export M --format tsv --words mine.txt -o soft.txt",
        "export M --format tsv --words hard.txt -o dir/../mine.txt",
        "export M --format tsv -o M/unsup_lemmatizer/table.bin",
        "review M -o M/config.cfg",
        "frequencies M mine.txt -o hard.txt",
        "frequencies M dir -o dir/counts.csv",
        "frequencies M dir -o M/meta.json",
        "package M -o M/vocab",
        "package M --metrics mine.txt -o mine.txt",
        "evaluate M gold/cs_sample.conllu -o gold/cs_sample.conllu",
        "evaluate M gold --report gold/new/report.html",
        "evaluate M gold -o M/meta.json",
        "evaluate M gold --paper-vectors mine.txt -o mine.txt",
        "evaluate M gold -o out --report ./dir/../out",
        "evaluate M gold -o mine.txt --report soft.txt",
        "train cs --text dir -o dir/model",
        "train cs --text dir -o other/model",
        "train cs --text . -o model",
        "train cs --text M -o M",
        "train cs --text M/vocab/strings.json -o M",
        "train cs --vectors M -o M",
    ],
)
def test_no_output_touches_an_input(run, files, tmp_path, command):
    with pytest.raises(UnsupLemmaError, match="which this command reads|are one file"):
        run(*command.split())
    assert contents(tmp_path) == files


@pytest.mark.parametrize(
    ("command", "target"),
    [
        ("lemmatize M dir", "dir/out.txt"),
        ("lemmatize M dir", "other/out.txt"),
        ("lemmatize M soft.txt", "hard.txt"),
        ("frequencies M dir", "dir/out.txt"),
        ("concordance M pes dir", "dir/out.txt"),
        ("inspect M", "M/meta.json"),
        ("evaluate M gold -o out.json", "out.json"),
        ("train cs --text dir -o new", "dir/log.txt"),
    ],
)
def test_nor_does_standard_output(run, files, monkeypatch, command, target):
    with open(target, "a") as file, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", file)
        with pytest.raises(UnsupLemmaError, match="[Ss]tandard output"):
            run(*command.split())


def test_standard_input_may_be_that_file(tiny_model, write):
    path = write("a.txt", "psi\n")
    command = [sys.executable, "-m", "spacy_unsuplemma", "lemmatize", tiny_model]
    with path.open() as source, path.open("a") as target:
        done = subprocess.run(command, stdin=source, stdout=target, stderr=subprocess.PIPE)
    assert done.returncode and b"which this command reads" in done.stderr
    assert path.read_text() == "psi\n"


def test_a_loaded_pipeline_is_an_input(files, tmp_path):
    with pytest.raises(UnsupLemmaError, match="which this command reads"):
        train("cs", tmp_path / "M", vectors=spacy.load(tmp_path / "M"))


def test_own_files_may_lie_beside_a_models_and_outputs_may_share_a_device(run, files):
    run("review", "M", "-o", "M/review.csv")
    run("train", "cs", "--text", "dir", "--overrides", "M/review.csv", "-o", "M")
    assert run("lemmatize", "M", "dir") == "pes\npes\n"
    assert "cs_sample" in run("evaluate", "M", "gold", "-o", os.devnull, "--report", os.devnull)

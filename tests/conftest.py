import logging
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings

from spacy_unsuplemma import Lemmatizer, train
from spacy_unsuplemma.cli import app
from spacy_unsuplemma.progress import logger

ROOT = Path(__file__).parent.parent

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=150, database=None
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def cache(tmp_path_factory):
    """Never the user's own cache."""
    os.environ["UNSUPLEMMA_CACHE"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="session")
def model(tmp_path_factory):
    """A small Czech model's folder."""
    folder = tmp_path_factory.mktemp("models") / "czech"
    train("cs", folder, vocab_size=30_000)
    return folder


@pytest.fixture(scope="session")
def czech(model):
    return Lemmatizer.load(model)


@pytest.fixture(scope="session")
def tiny_model(tmp_path_factory):
    """A model's folder that is quick to make, in which `psi` has the label `pes`."""
    folder = tmp_path_factory.mktemp("tiny")
    (folder / "counts.txt").write_text("pes 90\nweiss 50\nkočka 20\npsi 9\nmyš 5\n", "utf-8")
    (folder / "overrides.txt").write_text("psi pes\n")
    train("cs", folder / "model", counts=folder / "counts.txt", overrides=folder / "overrides.txt")
    return folder / "model"


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """Run a command in this process, in `tmp_path`, and give what it prints."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, stdin=""):
        with tempfile.TemporaryFile() as file:
            file.write(stdin.encode() if isinstance(stdin, str) else stdin)
            file.seek(0)
            monkeypatch.setattr(sys, "stdin", file)
            capsys.readouterr()
            app([str(argument) for argument in arguments], standalone_mode=False)
        return capsys.readouterr().out

    return run


@pytest.fixture
def said(caplog):
    """What the command line would show of the progress notes, in its `text`."""
    caplog.set_level(logging.INFO, logger.name)
    return caplog


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


def python(*arguments, stdin=None, cwd=None, **environment):
    return subprocess.run(
        [sys.executable, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        cwd=cwd,
        env=os.environ | {"PYTHONUTF8": "1"} | {k: str(v) for k, v in environment.items()},
    )


def cli(*arguments, **options):
    done = python("-m", "spacy_unsuplemma", *arguments, **options)
    assert done.returncode == 0, done.stderr
    return done


def refusal(*arguments, **options):
    """The message of a command that must fail without a traceback."""
    done = python("-m", "spacy_unsuplemma", *arguments, **options)
    assert done.returncode != 0
    assert "Traceback" not in done.stderr
    return done.stderr


def counts_of(lemmatizer):
    table = lemmatizer.table
    return {table.spellings[row]: table.count(row) for row in range(len(table.forms))}

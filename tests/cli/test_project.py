import hashlib
import json
import shlex
import shutil
import subprocess
import sys
import threading
import zipfile
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest
import srsly
from weasel.util import load_project_config

from spacy_unsuplemma import Lemmatizer
from spacy_unsuplemma.cli.unquote import unquote

from .. import toy
from ..conftest import ROOT, cli, python

pytestmark = pytest.mark.slow


@pytest.fixture
def project(tmp_path):
    folder = tmp_path / "my project"
    shutil.copytree(ROOT / "assets/sample", folder / "assets/sample")
    shutil.copy(ROOT / "project.yml", folder)
    return folder


def run(project, *arguments):
    return python("-m", "spacy", "project", *arguments, cwd=project, NO_PROXY="127.0.0.1")


def scored(project, lang):
    results = json.loads((project / f"metrics/{lang}.json").read_bytes())
    return [(result["treebank"], result["method"]) for result in results]


def test_all_in_a_fresh_clone_and_then_the_wheel(project, tmp_path):
    done = run(project, "run", "all")
    assert done.returncode == 0, done.stdout + done.stderr
    assert "model-labelled sample" in done.stdout and "spacy project assets" in done.stdout
    again = run(project, "run", "evaluate")
    assert "training is skipped" in again.stderr and "error reduction" in again.stdout

    [wheel] = project.glob("packages/cs_unsuplemma-*.whl")
    assert wheel.stat().st_size < 3e6
    with zipfile.ZipFile(wheel) as archive:
        card = archive.read(next(n for n in archive.namelist() if n.endswith("README.md"))).decode()
    assert "CC BY-SA 4.0" in card and "threshold" in card
    assert "Not scored" in card, "the sample gives no published figure"


def test_packages_lists_each_wheel_with_its_licence(project):
    shutil.copytree(ROOT / "pretraining", project / "pretraining")
    done = run(project, "run", "packages", ".", "--vars.languages", "vi")
    assert done.returncode == 0, done.stdout + done.stderr
    [wheel] = project.glob("packages/*.whl")
    row = (project / "packages/README.md").read_text("utf-8").splitlines()[2]
    assert wheel.name.split("-")[0] in row and "CC BY-SA 4.0" in row


@pytest.mark.parametrize(("lang", "name"), [("de", "de_unsuplemma"), ("wo", "xx_wo_unsuplemma")])
def test_an_installed_model_serves_every_way_of_loading(tmp_path, write, lang, name):
    sources = [
        "--counts",
        write("c.txt", "a 1\n"),
        "--overrides",
        write("o.txt", "Häuser marker\n"),
    ]
    cli("train", lang, *sources, "-o", tmp_path / "m")
    wheel = cli("package", tmp_path / "m", "-o", tmp_path).stdout.strip()
    with zipfile.ZipFile(wheel) as archive:  # all that pip does with a pure wheel
        archive.extractall(tmp_path / "site")
    code = f"""
import spacy
from spacy_unsuplemma import Lemmatizer
bare = spacy.blank({name[:2]!r})
bare.add_pipe("unsup_lemmatizer", config={{}} if bare.lang != "xx" else {{"model": {lang!r}}})
print(*[nlp("Häuser")[0]._.lemma_cluster for nlp in (bare, spacy.load({name!r}))])
print(*[Lemmatizer.load(model)("Häuser") for model in ({lang!r}, {name!r})])
"""
    assert python("-c", code, PYTHONPATH=tmp_path / "site").stdout.split() == ["marker"] * 4


def test_vectors_add_the_papers_row_and_a_changed_source_retrains(project, write):
    vectors = write("my vectors.vec", toy.vectors_file(toy.vectors()))
    arguments = ["run", "evaluate", ".", "--vars.lang", "en", "--vars.vectors", vectors]
    assert run(project, *arguments).returncode == 0
    assert scored(project, "en") == [("en_sample", "paradigms"), ("en_sample", "paper")]
    vectors.write_text("9 2\na 1 2\n")
    done = run(project, *arguments)
    assert done.returncode != 0 and "my vectors.vec" in done.stderr


def test_examples_and_headwords_are_variables(project, write):
    files = {
        "examples": write("my rows.csv", "xale yi,xale\nxaleyi,xale\n"),
        "headwords": write("wo.dic", "1\nkër/A\n"),
    }
    variables = [word for name, file in files.items() for word in (f"--vars.{name}", file)]
    done = run(project, "run", "train", ".", "--vars.lang", "wo", *variables)
    assert done.returncode == 0, done.stdout + done.stderr
    lessons = Lemmatizer.load(project / "training/wo").table.lessons
    assert [file["kind"] for file in lessons] == ["examples", "headwords"]


def test_a_language_with_nothing_to_score_is_not_trained(project, write):
    counts = write("counts.txt", "xale 5\n")
    done = run(project, "run", "evaluate", ".", "--vars.lang", "wo", "--vars.counts", counts)
    assert done.returncode != 0 and "Traceback" not in done.stderr
    assert "no CoNLL-U file for 'wo'" in done.stderr and "project run train" in done.stderr
    assert not (project / "training/wo").exists()


def test_commands_survive_the_splitting_of_windows(project, write):
    write("my project/my corpus.txt", "dogs dog")
    paths = {"vars.text": "my corpus.txt", "vars.data": "my data", "vars.pipelines": "my models"}
    commands = load_project_config(project, overrides=paths)["commands"]
    for script in (script for command in commands for script in command["script"]):
        windows = shlex.split(script, posix=False)
        if windows[2] == "spacy_unsuplemma.cli.unquote":
            windows = list(map(unquote, windows))
        assert windows == shlex.split(script)
    arguments = shlex.split(commands[0]["script"][0], posix=False)[1:]
    subprocess.run([sys.executable, *arguments], cwd=project, check=True)
    assert sorted(Lemmatizer.load(project / "training/cs").table.forms) == ["dog", "dogs"]


def test_downloads(project, write):
    treebank = write(
        "served/good", (project / "assets/sample/en_sample.conllu").read_bytes().split(b"\n", 1)[1]
    )
    write("served/corrupt", treebank.read_bytes()[:-300])
    server = HTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=treebank.parent)
    )
    threading.Thread(target=server.serve_forever, daemon=True).start()
    config = srsly.read_yaml(project / "project.yml")
    config["vars"]["lang"] = "en"
    asset = {"dest": "${vars.data}/ud-2.3/en_ewt-ud-dev.conllu"}
    asset["checksum"] = hashlib.md5(treebank.read_bytes()).hexdigest()
    try:
        for name, problem in (("absent", "is missing"), ("corrupt", "is corrupt"), ("good", None)):
            config["assets"] = [asset | {"url": f"http://127.0.0.1:{server.server_port}/{name}"}]
            srsly.write_yaml(project / "project.yml", config)
            for download in project.glob("assets/ud-2.3/*"):  # as the message says to
                download.unlink()
            run(project, "assets")
            done = run(project, "run", "evaluate")
            assert (done.returncode != 0) == bool(problem)
            assert not problem or f"en_ewt-ud-dev.conllu {problem}" in done.stderr
    finally:
        server.shutdown()
        server.server_close()
    assert sorted(scored(project, "en")) == [("en_ewt", "paradigms"), ("en_sample", "paradigms")]

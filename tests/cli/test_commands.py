import json
import os
import subprocess
import sys

import pytest

from spacy_unsuplemma import UnsupLemmaError, __version__

from ..conftest import cli, refusal

CONLLU = (
    "# text = Ženy abys\r\n1\tŽeny\t{}\tNOUN\t_\t_\t0\troot\t_\t_\r\n"
    "2-3\tabys\t_\t_\t_\t_\t_\t_\t_\t_\r\n"
    "2\tNový York\t{}\t_\t_\t_\t_\t_\t_\t_\r\n2.1\tženy\tx\t_\t_\t_\t_\t_\t_\t_\r\n\r\n"
)


def test_text_keeps_its_lines(model, write):
    text, expected = "Ženy,  „ŽENOU“\t12.\n\n \nženami", "žena,  „žena“\t12.\n\n \nžena\n"
    assert cli("lemmatize", model, stdin=text).stdout == expected
    saved = write("a.txt", "\ufeff" + text.replace("\n", "\r\n"))
    assert cli("lemmatize", model, saved, saved).stdout == expected * 2


def test_tsv(model):
    output = cli("lemmatize", model, "--format", "tsv", stdin='Ženy "@Eva\nženou').stdout
    assert output == 'Ženy\tžena\n""""\t""""\n\'@Eva\t\'@Eva\n\nženou\tžena\n\n'


def test_json_lines_keep_their_fields(model, write):
    path = write("a.jsonl", json.dumps({"id": 7, "text": "Ženy.\nženou"}) + "\n")
    assert json.loads(cli("lemmatize", model, path).stdout) == {
        "id": 7,
        "text": "Ženy.\nženou",
        "lemma_tokens": ["Ženy", ".", "ženou"],
        "lemma_clusters": ["žena", ".", "žena"],
    }
    assert cli("lemmatize", model, path, "--format", "text").stdout == "žena. žena\n"


def command(*arguments):
    return [sys.executable, "-m", "spacy_unsuplemma", *map(str, arguments)]


def test_conllu_changes_only_in_its_lemma_column(model, write):
    path = write("a.conllu", CONLLU.format("_", "old"))
    output = subprocess.check_output(command("lemmatize", model, path, "--overwrite"))
    assert output == CONLLU.format("žena", "Nový York").encode()


def test_a_line_is_answered_before_the_next_is_read(model):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command("lemmatize", model), encoding="utf-8", **pipes) as process:
        print("ženy", file=process.stdin, flush=True)
        assert process.stdout.readline() == "žena\n"


def test_inspect(model):
    output = cli("inspect", model, "ženami", "ministerstvech", "qwxz", "12").stdout
    for expected in (
        "ženami → žena",
        "citation form",
        "rule -ou → -a",
        "confidence 0.",
        "Unknown word",
        "leads to the known form",
        "stands alone",
        "Not a word",
    ):
        assert expected in output
    summary = cli("inspect", model).stdout
    for expected in ("vocab_size 30000", "Fingerprint", "CC BY-SA 4.0", "Paradigms"):
        assert expected in summary


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("lemmatize no/such/model", "not a model directory"),
        ("lemmatize MODEL missing.txt", "missing.txt does not exist"),
        ("lemmatize MODEL --format pdf", "text, tsv"),
        ("lemmatize MODEL --encoding klingon", "--encoding klingon"),
        ("export MODEL --format lucene -o out", "opensearch, postgres"),
        ("train ../cs -o out", "not a language code"),
        ("train wo -o out", "--text, --counts or --vectors"),
        ("train cs -o out --counts missing.txt", "missing.txt"),
        ("train cs -o out --method paper", "needs vectors"),
        ("train cs -o out --stem-length 2", "--method paper"),
        ("train cs -o out --threshold nan", "from 0 to 1"),
        ("train cs -o out --vocab-size 9000000", "2,000,000"),
    ],
)
def test_bad_input(run, tiny_model, tmp_path, arguments, message):
    with pytest.raises(UnsupLemmaError, match=message):
        run(*(tiny_model if word == "MODEL" else word for word in arguments.split()))
    assert not list(tmp_path.iterdir())


def test_an_error_is_a_message_without_a_traceback():
    assert refusal("lemmatize", "no/such/model").startswith("Error: no/such/model is not")


def test_version():
    assert cli("--version").stdout == f"unsuplemma {__version__}\n"


def test_verbosity_options_stand_before_or_after_the_command(tiny_model):
    def get_log(*arguments):
        return cli(*arguments, stdin="psi").stderr

    assert get_log("frequencies", tiny_model) == "Words: 1. Lemmas: 1.\n"
    assert get_log("--quiet", "frequencies", tiny_model) == ""
    assert get_log("frequencies", tiny_model, "--quiet") == ""
    assert "DEBUG Opening standard input" in get_log("--verbose", "frequencies", tiny_model)


@pytest.mark.parametrize("is_quiet", [False, True])
def test_a_progress_bar_appears_only_on_a_terminal(tiny_model, write, is_quiet):
    pty = pytest.importorskip("pty")
    path = write("[big].txt", "psi a myš\n" * 200_000)
    arguments = command("lemmatize", tiny_model, path, *["--quiet"] * is_quiet)
    controller, terminal = pty.openpty()
    environment = os.environ | {"TERM": "xterm"}
    output = subprocess.check_output(arguments, stderr=terminal, env=environment)
    os.write(terminal, b"\n")
    assert (b"[big].txt" in os.read(controller, 1 << 16)) != is_quiet
    piped = subprocess.run(arguments, capture_output=True)
    assert (piped.stdout, piped.stderr) == (output, b"")

import json

import pytest

from spacy_unsuplemma import UnsupLemmaError
from spacy_unsuplemma.corpus import frequencies, lemmatize

from .. import toy

LINES = [f"Psi, {line} myš" for line in toy.text().splitlines()[:2000]]


@pytest.fixture
def corpus(write, monkeypatch):
    monkeypatch.setattr(lemmatize, "BATCH_LENGTH", 10_000)
    monkeypatch.setattr(frequencies, "WORKER_LENGTH", 10_000)
    monkeypatch.setattr(frequencies, "WORKER_TOKENS", 500)
    write("corpus/a.txt", "\n".join(LINES))
    write("corpus/b.jsonl", "".join(json.dumps({"text": line}) + "\n\n" for line in LINES))
    return write("corpus/c.html", "<p>".join(LINES)).parent


@pytest.mark.parametrize(
    "command", ["lemmatize", "lemmatize --format tsv", "lemmatize --format jsonl", "frequencies"]
)
def test_several_workers_give_the_output_of_one(run, tiny_model, corpus, command):
    one, several = (run(*command.split(), tiny_model, corpus, "--jobs", n) for n in (1, 2))
    assert "pes" in one and several == one


def test_the_output_before_an_error_is_the_same_too(run, tiny_model, corpus, write, capsys):
    write("corpus/d.txt", b"psi \xff")
    outputs = []
    for jobs in 1, 2:
        with pytest.raises(UnsupLemmaError, match="d.txt, line 1"):
            run("lemmatize", tiny_model, corpus, "--jobs", jobs)
        outputs.append(capsys.readouterr().out)
    assert outputs[0] == outputs[1] != ""
    with pytest.raises(UnsupLemmaError, match="--jobs"):
        run("lemmatize", tiny_model, corpus, "--jobs", 0)

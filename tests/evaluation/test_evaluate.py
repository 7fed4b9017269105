import json
from pathlib import Path

import pytest

from spacy_unsuplemma import train
from spacy_unsuplemma.evaluation.baselines import paper_baselines
from spacy_unsuplemma.evaluation.metrics import score_clustering
from spacy_unsuplemma.evaluation.treebank import read_treebank

from ..conftest import ROOT, cli, refusal

SAMPLE = ROOT / "assets/sample/cs_sample.conllu"


def conllu(*rows):
    return "".join("\t".join([*row, *"_" * (10 - len(row))]) + "\n" for row in rows) + "\n"


def test_scores_are_percentages_over_labels_of_any_type():
    scores = score_clustering(["a", "a", "b", "b"], [("x", 1), ("x", 1), ("y", 1), ("z", 1)])
    assert scores == pytest.approx({"homogeneity": 100, "completeness": 200 / 3, "error": 20})


def test_the_oracle_reaches_only_lemmas_in_the_block_of_the_form():
    labels = paper_baselines(["stromy", "strom", "je", "být"], ["strom", "strom", "být", "být"])
    assert [len(set(labels[name])) for name in ("form", "form5", "oracle")] == [4, 3, 3]


@pytest.mark.parametrize(
    ("form", "lemma", "citation"),
    [
        ("kesäöinä", "Kesä#yö", "kesäyö"),
        ("집은", "집+은", "집"),
        ("2명", "2+명", "2"),
        ("megkezdi", "meg+kezd", "megkezd"),
        ("کردند", "کرد#کن", "کرد"),
        ("vis", "volo#1", "volo"),
        ("státu", "stát-2", "stát"),
        ("mp3s", "mp3", "mp3"),
        ("XVI", "16", "16"),
        ("x", "_", None),
        ("#", "#", "#"),
    ],
)
def test_gold_lemmas_lose_their_marks(write, form, lemma, citation):
    path = write("a.conllu", conllu(("1", form, lemma), ("2", "a", "a")))
    assert read_treebank(path).citation_forms() == [citation, "a"]


def test_scores_and_report(model, tmp_path, write):
    attack = "<script>alert(1)</script>"
    rows = [
        ("1", "Ženy", "žena", "NOUN"),
        ("2-3", "abys"),
        ("2", "ženou", attack, "VERB"),
        ("2.1", "x", "x"),
        ("3", "Nový York", "Nový York", "PROPN"),
        ("4", "vodou", "voda", "NOUN"),
    ]
    write("data/mine.conllu", conllu(*rows))
    write("data/de_gsd-ud-dev.conllu", conllu(("1", "Haus", "Haus")))
    outputs = ["--output", tmp_path / "m.json", "--report", tmp_path / "r.html"]
    printed = cli("evaluate", model, tmp_path / "data", SAMPLE, *outputs).stdout
    mine, sample = json.loads((tmp_path / "m.json").read_text("utf-8"))
    assert (mine["tokens"], mine["baseline"], mine["unknown_rate"]) == (4, pytest.approx(0), 25)
    assert (mine["homogeneity"], mine["lemma_accuracy"]) == pytest.approx((75, 75))
    assert sample["error"] < sample["baseline"] and sample["published"] is None
    for expected in (
        "oracle",
        "error reduction",
        "simplemma",
        "cs_sample is a small model-labelled",
    ):
        assert expected in printed
    page = (tmp_path / "r.html").read_text("utf-8")
    assert "<svg" in page and "&lt;script&gt;" in page
    assert "<script" not in page and "src=" not in page and "href=" not in page


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.conllu", conllu(("1", "ženy")), "no lemmas"),
        ("a.conllu", "1 ženy žena\n", "line 1"),
        ("de_gsd-ud-dev.conllu", conllu(("1", "Haus", "Haus")), "'de', not 'cs'"),
    ],
    ids=range(3),
)
def test_refusals(model, write, name, content, message):
    assert message in refusal("evaluate", model, write(name, content))


def evaluate(run, model, path):
    run("evaluate", model, path, "-o", "scores.json")
    [result] = json.loads(Path("scores.json").read_bytes())
    return result


def test_vowel_marks_of_gold_lemmas_are_ignored(run, write, tmp_path):
    train("ar", tmp_path / "m", counts=write("c.txt", "كتاب 9\nاستخدام 5\n"))
    gold = write("a.conllu", conllu(("1", "كتاب", "كِتَاب"), ("2", "استخدام", "ٱِستِخدَام")))
    assert evaluate(run, "m", gold)["lemma_accuracy"] == 100


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "lemma;form\npes;psi\nmyš;myš\nkočka;weiss\npes;pes\n"),
        ("a.tsv", "psi\tpes\nmyš\tmyš\nweiss\tkočka\npes\tpes\n"),
        ("a.csv", "form,label,guess\npsi,.,pes\nmyš,.,myš\nweiss,kočka,weiss\npes,.,pes\nx,,x\n"),
        ("ces", "pes\tpsì\tN;PL\nmyš\tmyš\tN;SG\nkočka\tweiss\tN;SG\npes\tpès\tN;SG\n"),
        ("gold/a.csv", "psi,pes\nmyš,myš\nweiss,kočka\npes,pes\n"),
    ],
    ids=range(5),
)
def test_any_file_of_examples_can_be_scored(run, tiny_model, write, name, content):
    write(name, content)
    result = evaluate(run, tiny_model, name.split("/")[0])
    assert (result["tokens"], result["lemma_accuracy"]) == (4, 75)

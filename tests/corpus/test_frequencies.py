import csv
import gzip
import json
import random
from collections import Counter

import pytest
from openpyxl import load_workbook

from spacy_unsuplemma import Lemmatizer, UnsupLemmaError
from spacy_unsuplemma.corpus import frequencies
from spacy_unsuplemma.formats import xlsx

from ..formats.test_documents import SAMPLES

HEADER = "lemma\tcount\tforms\n"


def conllu(*forms):
    return "".join(f"{n}\t{form}" + "\t_" * 8 + "\n" for n, form in enumerate(forms, 1))


def test_words_are_counted_by_lemma_in_a_fixed_order(run, tiny_model):
    text = "Myš, „PSI“ 12 + psi\u00a0pes/kočka\nhttps://a.cz a@b.cz 🙂 mys\u030c kočka"
    expected = HEADER + "pes\t3\tpsi (2), pes (1)\nkočka\t2\tkočka (2)\nmyš\t2\tmyš (2)\n"
    assert run("frequencies", tiny_model, stdin=text) == expected
    assert run("frequencies", tiny_model, stdin=" ".join(text.split(" ")[::-1])) == expected


@pytest.mark.parametrize("name", SAMPLES)
def test_every_format(run, tiny_model, write, name):
    expected = HEADER + "myš\t1\tmyš (1)\npes\t1\tpsi (1)\n"
    write(f"corpus/a.{name}.gz", gzip.compress(SAMPLES[name].encode("utf-16")))
    write("corpus/empty.txt", "")
    assert run("frequencies", tiny_model, "corpus", "--encoding", "utf-16") == expected
    assert run("frequencies", tiny_model, "--input-format", name, stdin=SAMPLES[name]) == expected


def test_conllu_keeps_its_tokens(run, tiny_model, write):
    output = run("frequencies", tiny_model, write("a.conllu", conllu("Nový York", ".", "-li")))
    assert output == HEADER + "'-li\t1\t'-li (1)\nnový york\t1\tnový york (1)\n"


def test_control_characters_are_no_part_of_a_word(run, tiny_model, write):
    path = write("a.jsonl", json.dumps({"text": "psi\x1b\x07 \ud800 p\u202esi"}))
    assert run("frequencies", tiny_model, path) == HEADER + "pes\t2\tpsi (2)\n"


@pytest.mark.parametrize("level", ["lemma", "family"])
def test_counts_that_wait_on_the_disk_are_exact(run, model, monkeypatch, level):
    lemmatizer = Lemmatizer.load(model, level=level)
    words = [word for word in lemmatizer.table.spellings[:3000] if word.isalpha()]
    text = ", ".join(random.Random(0).choices(words, k=20_000))
    output = run("frequencies", model, "--level", level, stdin=text)
    rows = [line.split("\t") for line in output.splitlines()[1:]]
    assert {row[0]: int(row[1]) for row in rows} == Counter(lemmatizer.analyze(text))
    monkeypatch.setattr(frequencies, "MAX_COUNTED", 1000)
    monkeypatch.setattr(frequencies, "BATCH_SIZE", 700)
    assert run("frequencies", model, "--level", level, stdin=text) == output


@pytest.mark.parametrize(("name", "separator"), [("a.csv", ","), ("a.TSV", "\t")])
def test_a_text_sheet_opens_in_excel(run, tiny_model, tmp_path, name, separator):
    assert run("frequencies", tiny_model, "-o", name, stdin="pes psi") == ""
    content = (tmp_path / name).read_text("utf-8")
    assert list(csv.reader(content.splitlines(), delimiter=separator)) == [
        ["\ufefflemma", "count", "forms"],
        ["pes", "2", "pes (1), psi (1)"],
    ]


def test_a_workbook_has_words_as_text_and_counts_as_numbers(run, tiny_model, tmp_path, write):
    path = write("a.conllu", conllu("true", "-li", "r&b", "a_x0041_b"))
    run("frequencies", tiny_model, path, "-o", "a.xlsx")
    rows = load_workbook(tmp_path / "a.xlsx").active.iter_rows(min_row=2)
    assert [[(cell.data_type, cell.value) for cell in row[:3]] for row in rows] == [
        [("s", word), ("n", 1), ("s", f"{word} (1)")]
        for word in ("-li", "a_x005F_x0041_b", "r&b", "true")
    ]


def test_any_text_comes_back_from_a_workbook(tmp_path):
    cells = ["=1+1", "<r>a & b</r>", "a_x0041_b", "#N/A", "http://example.org", "007"]
    xlsx.write_workbook(tmp_path / "a.xlsx", [cells])
    assert list(xlsx.read_workbook(tmp_path / "a.xlsx")) == [(1, cells)]


def test_a_cell_fits_excel(run, tiny_model, monkeypatch):
    monkeypatch.setattr(frequencies, "MAX_CELL_LENGTH", 12)
    output = run("frequencies", tiny_model, stdin="psi pes psi")
    assert output == HEADER + "pes\t3\tpsi (2) and 1 more\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("12 ...", "no words in standard input"),
        (b"psi\n\xff", "line 2"),
        ("psi myš", "more rows than the 2"),
    ],
)
def test_a_failure_leaves_the_old_sheet(run, tiny_model, write, monkeypatch, text, message):
    monkeypatch.setattr(xlsx, "MAX_ROWS", 2)
    old = write("out/a.xlsx", "old")
    with pytest.raises(UnsupLemmaError, match=message):
        run("frequencies", tiny_model, "-o", old, stdin=text)
    assert list(old.parent.iterdir()) == [old] and old.read_text() == "old"

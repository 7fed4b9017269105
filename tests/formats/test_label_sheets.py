import csv

import pytest
from xlsxwriter import Workbook

from spacy_unsuplemma import UnsupLemmaError
from spacy_unsuplemma.sources.overrides import load_overrides
from spacy_unsuplemma.sources.supervision_files import read_supervision

from .. import toy

EXPECTED = {"psi": "pes", "lidé": "člověk", "lesa": "les"}


@pytest.fixture(params=["examples", "overrides"])
def read_labels(request):
    if request.param == "overrides":
        return lambda path: load_overrides(path, "cs")
    return lambda path: dict(read_supervision("cs", [path], []).examples.keys())


@pytest.mark.parametrize(
    "content",
    [
        'form\tlemma\tnote\npsi\tpes\t"Ahoj\nlidé\tčlověk\tx\nlesa\tles\tahoj"\n',
        'form\tlemma\tnote\npsi\tpes\t"Ahoj\nlidé\tčlověk\nlesa\tles\n',
        'form\tnote\tlemma\npsi\t"two\n""lines"""\tpes\n"lidé"\t\tčlověk\nlesa\t5"\tles\n',
        "form,label,lemma\npsi,NOUN,pes\nlidé,NOUN,člověk\nlesa,NOUN,les\n",
        'note,form,lemma\n"two\nlines",psi,pes\n,lidé,člověk\n,lesa,les\n',
        "sep=;\npsi;pes\nlidé;člověk\nlesa;les\n",
    ],
    ids=range(6),
)
def test_no_row_is_lost_or_misread(read_labels, write, content):
    assert read_labels(write("a.txt", content)) == EXPECTED


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('form,lemma,note\npsi,pes,"a\nlidé,člověk,b\nlesa,les,c"\n', "line 2: .*not closed"),
        ("form,lemma\npsi,psa,pes\n", "line 2: .*more cells"),
        ("lemma,tvar\npes,psi\n", "line 1: .*headed 'form'"),
        ("word,gloss\npsi,dogs\n", "line 1: .*headed 'lemma'"),
        ("form,lemma,lemma\npsi,pes,psát\n", "line 1: several columns"),
        ("form,label,guess,lemma\npsi,,pes,pes\n", "line 1: both"),
        ("form,label\npsi,NNS\nšel,VBD\nlesa,NN\n", "line 2: most labels are tags"),
        ("psi,noun\nlidé,noun\nlesa,noun\n", "line 3: 'noun' looks like a mark"),
        ("form,lemma\npsi,TRUE\n", "line 2: 'TRUE' looks like a mark"),
        ("form,label\nje,být/on\n", "line 2: .*not one lemma"),
        ("form,label\nje,n/a\n", "line 2: .*not one lemma"),
        ("form,label\nlesa,les (noun)\n", "line 2: .*not one lemma"),
        ("form,label\nlesa,-\n", "line 2: .*not one lemma"),
        ("form,lemma\n", "has no"),
    ],
)
def test_an_ambiguous_sheet_is_refused(read_labels, write, content, message):
    with pytest.raises(UnsupLemmaError, match=f"a.csv.*{message}"):
        read_labels(write("a.csv", content))


@pytest.mark.parametrize(
    "answer", ["Correct", "FALSE", "být/on", "být?", "být.", "být (verb)", "#N/A", "být nebo on"]
)
def test_an_answer_must_be_one_lemma(read_labels, write, answer):
    with pytest.raises(UnsupLemmaError, match="line 3: .*looks like a mark"):
        read_labels(write("a.csv", f"form,label,guess\npsi,.,pes\nje,{answer},je\n"))


def test_a_confirmation_in_any_language_differs_from_a_suppletive_lemma(read_labels, write):
    def write_answers(answer, forms):
        return write("a.csv", "form,label,guess\n" + "".join(f"{f},{answer},{f}\n" for f in forms))

    with pytest.raises(UnsupLemmaError, match="line 2: 'správně'.*5 unrelated forms"):
        read_labels(write_answers("správně", ["do", "ke", "les", "myš", "na"]))
    assert len(read_labels(write_answers("be", ["is", "am", "are", "was", "were", "been"]))) == 6


def test_an_override_may_be_a_phrase_or_an_abbreviation(write):
    overrides = {"nyc": "New York", "etc": "etc.", "usa": "USA", "and/or": "and/or", "us": "I"}
    path = write("a.csv", "".join(f"{form},{label}\n" for form, label in overrides.items()))
    assert load_overrides(path, "en") == overrides


def test_glosses_are_not_read_as_lemmas(write):
    rows = zip(toy.stems(60), toy.stems(120)[60:], strict=True)
    with pytest.raises(UnsupLemmaError, match="few of the lemmas resemble"):
        read_supervision("cs", [write("a.csv", "".join(f"{a},{b}\n" for a, b in rows))], [])


def test_a_correction_typed_over_the_guess_is_an_answer(read_labels, run, tiny_model, tmp_path):
    run("review", tiny_model, "-o", "r.csv")
    with open("r.csv", encoding="utf-8-sig", newline="") as file:
        rows = {row["form"]: row for row in csv.DictReader(file)}
    rows["weiss"]["guess"], rows["myš"]["label"], rows["kočka"]["guess"] = "bílý", ".", "KOČKA"
    with open("r.csv", "w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows["psi"])
        writer.writeheader()
        writer.writerows(rows.values())
    assert read_labels(tmp_path / "r.csv") == {"weiss": "bílý", "myš": "myš", "psi": "pes"}


def test_merged_cells_hold_for_their_rows_and_hidden_sheets_are_ignored(read_labels, tmp_path):
    with Workbook(tmp_path / "a.xlsx") as book:
        sheet, hidden = book.add_worksheet(), book.add_worksheet()
        sheet.merge_range("A1:B1", "My title")
        sheet.write_column("A2", ["form", "psi", "psa", "psem", "lesa", "myši"])
        sheet.write_column("B2", ["lemma", None, None, None, "les"])
        sheet.merge_range("B3:B5", "pes")
        hidden.write("A1", "choices")
        hidden.hide()
    expected = {"psi": "pes", "psa": "pes", "psem": "pes", "lesa": "les"}
    assert read_labels(tmp_path / "a.xlsx") == expected


def test_each_skipped_row_is_counted_with_its_reason_and_line(write, said):
    rows = "Title\nform,lemma,note\npsi,pes,\nmyši,,\n,,x\n12,12,\nlesa,,\nje,být/on,\n"
    assert read_supervision("cs", [write("a.csv", rows)], []).examples == {("psi", "pes"): 1}
    for expected in (
        "1 row with a title, a comment or a repeated header, on line 1",
        "2 rows with no lemma, the first on line 4",
        "1 row with no form, on line 5",
        "2 rows with a phrase, a number or a mark in place of a word, the first on line 6",
    ):
        assert f"a.csv: skipped {expected}." in said.text

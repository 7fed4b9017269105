import csv
import zipfile

import pytest

from spacy_unsuplemma import Lemmatizer, UnsupLemmaError, train
from spacy_unsuplemma.formats.sheets import read_sheet
from spacy_unsuplemma.formats.xlsx import write_workbook
from spacy_unsuplemma.review import questions
from spacy_unsuplemma.sources.overrides import load_overrides


def rows_of(path):
    header, *rows = (row for _, row in read_sheet(path)[1])
    return {row[0]: dict(zip(header, row, strict=False)) for row in rows}


@pytest.mark.parametrize("name", ["r.csv", "r.tsv", "r.xlsx"])
def test_an_untouched_sheet_answers_nothing_and_is_written_afresh(run, tiny_model, tmp_path, name):
    for top, text in (3, []), (1, ["--text", "-"]), (2, ["--text", "-"]):
        run("review", tiny_model, "--top", top, "-o", name, *text, stdin='=1; "pes" a, kočka, myš')
        assert len(rows_of(tmp_path / name)) == top + 1
        assert load_overrides(tmp_path / name, "cs") == {"psi": "pes"}, "only the model's override"


@pytest.mark.parametrize(
    "content", ["form,label\nweiss,bílý\n", "pes,kočka\n", "My thesis\n", "psi: pes\n"]
)
def test_a_file_that_rows_cannot_be_added_to_is_refused(run, tiny_model, write, content):
    sheet = write("r.csv", content)
    with pytest.raises(UnsupLemmaError, match="left as it is"):
        run("review", tiny_model, "-o", sheet)
    assert sheet.read_text("utf-8") == content


def test_a_workbook_with_only_a_comment_added_is_never_written(run, tiny_model, tmp_path):
    run("review", tiny_model, "-o", "r.xlsx")
    with zipfile.ZipFile(tmp_path / "r.xlsx", "a") as archive:
        archive.writestr("xl/comments1.xml", "<comments>Ask Eva</comments>")
    with pytest.raises(UnsupLemmaError, match="left as it is"):
        run("review", tiny_model, "-o", "r.xlsx")


def test_an_answered_workbook_is_never_written(run, tiny_model, tmp_path):
    write_workbook(tmp_path / "r.xlsx", [["form", "label", "guess"], ["myš", ".", "myš"]])
    with pytest.raises(UnsupLemmaError, match="left as it is"):
        run("review", tiny_model, "-o", "r.xlsx")
    assert load_overrides(tmp_path / "r.xlsx", "cs") == {"myš": "myš"}


@pytest.mark.parametrize(
    ("head", "tail", "answers"),
    [
        ("form,label,guess,confidence,same label", "myš,krysa,myš,100,\n", {"myš": "krysa"}),
        ("form,label,guess,confidence,same label", "myš,,krysa,100,\n", {}),
        ("form,label,confidence,same label,note", 'myš,myš,100,,"ask\nEva"\n', {"myš": "myš"}),
        ("form,label,a,b", "myš,myš,=A1,.\n", {"myš": "myš"}),
        ("Round one\r\nwho;Label;Form", "# checked\r\nEva;pes;psi", {}),
        ("", "myš\tmyš\n", {"myš": "myš"}),
        ("form\tlabel\tnote", "", {}),
    ],
)
def test_every_line_of_an_edited_sheet_stays(run, tiny_model, write, head, tail, answers):
    sheet = write("r.csv", head + ("\n" if head and tail and head[-1] != "\n" else "") + tail)
    run("review", tiny_model, "-o", sheet)
    written = sheet.read_bytes().decode("utf-8-sig")
    assert written.startswith(head) and written.endswith(tail) and "kočka" in written
    assert load_overrides(sheet, "cs") == {"psi": "pes", **answers}
    run("review", tiny_model, "-o", sheet)
    assert sheet.read_bytes().decode("utf-8-sig") == written


def test_a_sheet_that_is_saved_meanwhile_stays(run, tiny_model, write, monkeypatch):
    def save(*_):
        write("r.csv", "myš,krysa\n")
        return {}

    monkeypatch.setattr(questions, "find_sentences", save)
    with pytest.raises(UnsupLemmaError, match="saved while"):
        run("review", tiny_model, "-o", "r.csv")


def test_rounds_add_up_in_one_sheet_or_in_several(run, write, tmp_path):
    counts = write("c.txt", "jsi 90\nPraha 80\npsi 70\nmyši 60\nlidé 50\nlesa 40\n")
    sheets, answered = [], set()
    train("cs", tmp_path / "m", counts=counts)
    for name in "1.csv", "1.csv", "2.csv":
        run("review", "m", "--top", 2, "-o", name)
        with open(name, encoding="utf-8-sig", newline="") as file:
            rows = list(csv.reader(file))
        assert answered.isdisjoint(row[0] for row in rows[1:3])
        for row in rows[1:3]:
            row[1] = "být" if row[0] == "jsi" else "."
            answered.add(row[0])
        sheets.append(write(name, "".join(";".join(row) + "\r\n" for row in rows)))
        taught = train("cs", tmp_path / "m", counts=counts, examples=sheets)
        write(name, "".join(",".join(row) + "\n" for row in rows))
    assert len(answered) == 6 and taught("jsi") == "být"
    assert taught.lemma("praha") == "Praha", "a confirmed guess keeps its capital"


def test_each_form_is_shown_in_a_sentence(run, tiny_model, write, tmp_path):
    text = (
        'Kočka\n\nTo je vše. =1+1; řekl "starý"\npes a šel domů! Byla tam i Kočka, a to černá.\n'
        + "Tak " * 20
        + "myš\x1b"
    )
    run("review", tiny_model, "--text", write("a.txt", text), "-o", "r.csv")
    assert {form: row["sentence"] for form, row in rows_of(tmp_path / "r.csv").items()} == {
        "pes": '\'=1+1; řekl "starý" pes a šel domů!',
        "kočka": "Byla tam i Kočka, a to černá.",
        "myš": "… " + "Tak " * 12 + "myš\\x1b",
        "weiss": "",
        "psi": "",
    }


def test_reading_stops_once_every_form_has_a_sentence(run, tiny_model, write, tmp_path):
    words = " ".join(Lemmatizer.load(tiny_model).table.forms)
    texts = "--text", write("a.txt", words), "--text", write("b.txt", b"\xff")
    run("review", tiny_model, *texts, "-o", "r.csv")
    assert rows_of(tmp_path / "r.csv")["myš"]["sentence"] == words


def test_the_sheet_may_not_be_among_the_texts(run, tiny_model, write):
    with pytest.raises(UnsupLemmaError, match="which this command reads"):
        run("review", tiny_model, "--text", write("t/a.txt", "pes").parent, "-o", "t/r.csv")


def test_an_edited_sentence_is_kept(run, tiny_model, write, tmp_path):
    sheet, text = tmp_path / "r.csv", write("text.txt", "Ta myš je dnes velmi malá.")
    review = ["review", tiny_model, "--text", text, "--output", sheet]
    run(*review)
    first = sheet.read_bytes()
    run(*review)
    assert sheet.read_bytes() == first
    sheet.write_bytes(first.replace(b"dnes", b"zase"))
    run(*review)
    assert "zase" in rows_of(sheet)["myš"]["sentence"]

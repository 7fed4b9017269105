import csv

import numpy as np
import pytest

from spacy_unsuplemma import Lemmatizer, UnsupLemmaError, train
from spacy_unsuplemma.induction.clusters import Clusters, to_table
from spacy_unsuplemma.model.overrides import apply_overrides
from spacy_unsuplemma.sources.overrides import load_overrides
from spacy_unsuplemma.sources.vocabulary import Vocabulary
from spacy_unsuplemma.store.pipeline import save_model

from .. import toy
from ..conftest import cli


def corrected(lemmatizer, **overrides):
    table = apply_overrides(lemmatizer.table, overrides)
    lemma, family = Lemmatizer(table), Lemmatizer(table, "family")
    pairs = set(zip(table.lemmas, table.families, strict=True))
    assert len(pairs) == len(set(table.lemmas)), "a cluster lies in one family"
    return lemma, family


def test_a_row_joins_and_carries_up_to_families(czech):
    lemma, family = corrected(czech, lidé="člověk")
    assert lemma("Lidé") == lemma("člověk") == "člověk"
    assert family("lidé") == family("člověk")


def test_a_row_splits(czech):
    lemma, family = corrected(czech, žen="žen")
    assert lemma.stemWords(["žen", "ženy"]) == ["žen", "žena"]
    assert family("žen") != family("ženy")


def test_members_follow_the_name_of_their_cluster(czech):
    lemma, _ = corrected(czech, žena="Paní", ženou="hnát")
    assert lemma.stemWords(["žena", "ženami", "ženou"]) == ["paní", "paní", "hnát"]


def test_rows_always_win(czech):
    lemma, _ = corrected(czech, žena="muž", muž="žena", qwxz="zxwq", **{"&": "a", "1": "1."})
    assert lemma.stemWords(["žena", "muž", "QWXZ", "&", "1"]) == ["muž", "žena", "zxwq", "a", "1."]


@pytest.mark.parametrize(
    "content",
    [
        "psi\tpes\nlidé\tčlověk",
        "psi pes\n\nlidé   člověk\n",
        "psi, pes\nlidé, člověk\n",
        '\ufeffForm;Label\r\n"psi";"pes"\r\n;\r\nlidé;člověk;\r\n',
        "My corrections\n\nlemma,word,note\npes,psi,\nčlověk,lidé,irregular\n",
        "psi: pes\nlidé: člověk\n",
        "psi,pes\nmyši,\nlidé,člověk\n",
        "form\tlabel\tguess\npsi\t.\tpes\nmyši\t\tmyš\nkočky\nlidé\tčlověk\tlid\n",
        "form,label,sentence\npsi,pes,a; b\nlidé,člověk,c; d\nmyši,,e; f\n",
        "form,label,confidence\npsi,pes,90\nform,guess,label\nlidé,člověk,.\nmyši,myš,\n",
        "form,label\npsi,pes\nform,label\nlidé,člověk\n",
        'form,label,note\npsi,pes,"two\nlines, ""so"""\nlidé,člověk,\n',
    ],
)
def test_files_as_people_save_them(write, content):
    assert load_overrides(write("o.csv", content), "cs") == {"psi": "pes", "lidé": "člověk"}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("psi,pes\nPsi,psát\n", "line 2.*line 1"),
        ("psi,pes\nlidé\n", "line 2"),
        ("psi,pes\n,člověk\n", "line 2"),
        ("form,label\npsi,pes\nlidé člověk\n", "line 3"),
        ("form,label,guess\npsi,?,pes\n", "line 2.*looks like a mark"),
        ("form,label,guess\npsi,.,\n", "line 2.*no guess"),
        ("form,label,guess\npsi,x,pes\nje,x,být\nlidé,X,lid\n", "line 4.*looks like a mark"),
        ("psi,pes,psa\n", "line 1"),
        ("psi,pes\nform,label\nlidé,člověk\n", "line 1.*above the header"),
        ('form,label,note\npsi,pes,"open\nlidé,člověk\n', "line 2.*not closed"),
        ("lidé,člověk".encode("cp1250"), r"line 1.*Save it as UTF-8\.$"),
    ],
)
def test_an_unclear_row_is_named(write, content, message):
    with pytest.raises(UnsupLemmaError, match=message):
        load_overrides(write("o.csv", content), "cs")


@pytest.mark.parametrize("above", ["", "psi,pes\n", "a,b\nc,d\n"])
def test_a_row_with_the_label_lemma_is_no_header(write, above):
    path = write("o.csv", above + "lemat,lemma\nlidé,člověk\n")
    assert load_overrides(path, "cs") == dict(read_sheet(path))


def test_overrides_are_utf8_whatever_the_sources_are(write):
    text, overrides = write("a.txt", "lidé".encode("cp1250")), write("o.csv", "lidé,člověk")
    assert train("cs", text=text, overrides=overrides, encoding="cp1250")("lidé") == "člověk"


@pytest.mark.parametrize(
    ("lang", "counts", "labels"),
    [
        ("de", "Maße 500\nMasse 400\nStraße 900\n", {"Maße": "maß", "Masse": "masse"}),
        ("de", "masse 900\n", {"Maße": "maß", "Masse": "masse"}),
        ("ru", "всё 900\nвсе 800\n", {"всё": "всё", "все": "весь"}),
    ],
)
def test_overrides_part_two_spellings_of_one_form(write, lang, counts, labels):
    overrides = write("o.csv", "".join(f"{form},{label}\n" for form, label in labels.items()))
    parted = train(lang, counts=write("c.txt", counts), overrides=overrides)
    assert parted.stemWords(labels) == list(labels.values())


def test_answers_cannot_part_them_and_the_message_names_overrides(write):
    sheet = write("r.csv", "form,label\nMaße,Maß\nMasse,Masse\n")
    with pytest.raises(UnsupLemmaError, match="'Maße' and 'Masse'.*--overrides"):
        train("de", counts=write("c.txt", "masse 900\n"), examples=sheet)


def read_sheet(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


@pytest.mark.slow
def test_review_edit_and_retrain(model, tmp_path):
    sheet, new = tmp_path / "review.csv", tmp_path / "new"
    cli("review", model, "--top", 50, "--output", sheet)
    rows = read_sheet(sheet)
    assert len(rows) == 51 and rows[0][:3] == ["form", "label", "guess"]

    rows.append(["je", "být"])
    with sheet.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter=";").writerows(rows)
    done = cli("train", "cs", "--vocab-size", 30_000, "--overrides", sheet, "--output", new)
    assert "The overrides changed" in done.stderr
    assert Lemmatizer.load(new)("je") == "být"
    assert "override" in cli("inspect", new, "je").stdout

    # A second round neither asks again nor forgets.
    cli("review", new, "--top", 5, "--output", tmp_path / "second.csv")
    assert [row[:2] for row in read_sheet(tmp_path / "second.csv")].count(["je", "být"]) == 1


def test_a_spreadsheet_gets_no_formulas(tmp_path, write):
    counts, sheet = write("c.tsv", "-li\t9\npes\t5\n"), tmp_path / "review.csv"
    train("cs", tmp_path / "m", counts=counts, overrides=write("o.tsv", "pes\t=1+1\n"))
    cli("review", tmp_path / "m", "--output", sheet)
    assert not [cell for row in read_sheet(sheet) for cell in row if cell[:1] in tuple("=+-@")]
    assert train("cs", counts=counts, overrides=sheet).stemWords(["-li", "pes"]) == ["-li", "=1+1"]


@pytest.fixture(scope="module")
def english(tmp_path_factory):
    """A model in which `sing` is a form of `song`, and `coding` a form of `cod`."""
    stems = toy.stems(20)
    lemmas = {stem + end: stem for stem in stems for end in ("", "s", "ing", "ed")}
    lemmas |= {stem + end: f"{stem}ite" for stem in stems for end in ("ite", "ited")}
    lemmas |= dict.fromkeys(["song", "songs", "sing", "singing"], "song")
    lemmas |= dict.fromkeys(["cod", "cods", "coding", "coded"], "cod") | {"code": "code"}
    forms, rows = list(lemmas), np.array([list(lemmas).index(x) for x in lemmas.values()])
    vocabulary = Vocabulary("en", forms, forms, np.ones(len(forms)), [])
    clusters = Clusters(rows, rows, rows, np.ones(len(rows)))
    directory = tmp_path_factory.mktemp("english") / "model"
    save_model(to_table(vocabulary, clusters, {"method": "paradigms", "settings": {}}), directory)
    return directory


def test_an_override_carries_the_inflections_of_its_label(english, write, run):
    path = write("overrides.csv", "sing,sing\ncoding,code\n")
    for overrides in path, str(path), {"sing": "sing", "coding": "code"}:
        lemmatizer = Lemmatizer.load(english, overrides=overrides)
        words = "singing songs coded cods".split()
        assert lemmatizer.stemWords(words) == ["sing", "song", "code", "cod"]
    listed = run("inspect", english, "--overrides", path, "--changes").splitlines()
    assert listed[1:] == ["singing → sing", "coded → code"] and listed[0].endswith(": 2")


def test_overrides_at_load_time_add_to_those_of_the_model(tiny_model):
    lemmatizer = Lemmatizer.load(tiny_model, overrides={"myši": "myš"})
    assert lemmatizer.stemWords(["psi", "myši"]) == ["pes", "myš"]
    assert Lemmatizer.load(tiny_model, overrides={"PSI": "psík"}).table.overrides == {"PSI": "psík"}
    assert (
        Lemmatizer.load(tiny_model, overrides={}).table.data
        == Lemmatizer.load(tiny_model).table.data
    )


@pytest.mark.parametrize("overrides", [{"a": ""}, {"a": None}, {1: "a"}, {"psi": "a", "Psi": "b"}])
def test_a_bad_mapping_is_refused(tiny_model, overrides):
    with pytest.raises(UnsupLemmaError, match="`overrides`"):
        Lemmatizer.load(tiny_model, overrides=overrides)


def test_the_commands_take_overrides_and_never_write_over_them(tiny_model, write, run):
    path, text = write("overrides.csv", "myši,myš\n"), write("text.txt", "myši\n")
    assert run("lemmatize", tiny_model, text, "--overrides", path) == "myš\n"
    assert "myši" in run("concordance", tiny_model, "myš", text, "--overrides", path)
    assert "myš\t1" in run("frequencies", tiny_model, text, "--overrides", path)
    with pytest.raises(UnsupLemmaError):
        run("export", tiny_model, "--format", "tsv", "--output", path, "--overrides", path)

"""A taught model, from training to its wheel."""

import gzip
import json

import pytest
import spacy

from spacy_unsuplemma import Lemmatizer, UnsupLemmaError, train
from spacy_unsuplemma.evaluation.card import format_card_scores
from spacy_unsuplemma.model.overrides import apply_overrides
from spacy_unsuplemma.model.publishing import publishable
from spacy_unsuplemma.model.table import Given, Table
from spacy_unsuplemma.review.explanation import explain_label
from spacy_unsuplemma.store.model_card import format_model_card
from spacy_unsuplemma.store.pipeline import make_pipeline
from spacy_unsuplemma.text.normalize import Normalizer

from .sources.test_supervision_files import annotated

COUNTS = "saw 90\nsee 80\nsaws 9\ndogs 7\nmice 1\nzyzzyva 1\n"
TEXT = annotated(*["saw see"] * 3, "saws saw", "saws saw", "saws saw", "Smithsons Smithson")


@pytest.fixture
def taught(write, tmp_path):
    examples = [write("private/patients.conllu", TEXT), write("rows.csv", "mice,mouse\n")]
    sources = {"counts": write("c.txt", COUNTS), "headwords": write("h.txt", "dog\ncat\n")}
    return train("en", tmp_path / "m", examples=examples, **sources)


def flagged(table, flag):
    return {form for form, given in zip(table.forms, table.given, strict=True) if given & flag}


def test_examples_alone_will_do(write):
    tables = write("swc", "soma\tanasoma\tV;PRS\nsoma\twalisoma\tV;PST\nmtoto\twatoto\tN;PL\n")
    lemmatizer = train("sw", examples=tables)
    for table in lemmatizer.table, publishable(lemmatizer.table):
        assert Lemmatizer(table).stemWords(["anasoma", "Watoto"]) == ["soma", "mtoto"]
    with pytest.raises(UnsupLemmaError, match="Give a source"):
        train("sw", headwords=write("h.txt", "soma\n"))


def test_examples_add_to_the_default_source(write, said):
    lemmatizer = train("cs", vocab_size=300, examples=write("a.csv", "jsi,býti\n"))
    kinds = [source["kind"] for source in lemmatizer.table.meta["sources"]]
    assert kinds == ["wordfreq", "precomputed", "examples"] and lemmatizer("jsi") == "býti"
    assert "such as jsi → býti" in said.text and "The examples changed" in said.text


@pytest.mark.parametrize("option", ["examples", "overrides"])
def test_a_sheet_without_answers_is_refused(write, option):
    sheet = write("r.csv", "form,label,guess\nsaw,,see\nsaws,,saw\n")
    with pytest.raises(UnsupLemmaError, match="r.csv.*2 rows with no answer.*not over 'guess'"):
        train("en", counts=write("c.txt", COUNTS), **{option: sheet})


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--method paper --similarity jw --examples a.csv -o m", "paper's method cannot"),
        ("--examples= -o m", "name is empty"),
        ("--examples missing.csv -o m2", "missing.csv"),
        ("--examples m/meta.json -o m", "which this command reads"),
        ("--headwords m/meta.json -o m", "which this command reads"),
        ("--counts missing.txt --examples a.csv -o m2", "a.csv, line 2"),
    ],
)
def test_mistakes_are_found_before_the_long_work(run, write, arguments, message):
    write("a.csv", "psi,pes\nlidé\n")
    write("m/meta.json", "psi,pes\n")
    with pytest.raises(UnsupLemmaError, match=message):
        run("train", "cs", *arguments.split())


def test_a_model_records_what_taught_it(taught, run):
    summary = run("inspect", "m")
    assert "taught by examples and headwords" in summary
    assert "(3 examples, licence unknown, fingerprint " in summary and "(2 headwords" in summary
    nlp = spacy.load("m")
    assert "taught by" in nlp.meta["description"]
    copy = make_pipeline(taught.table).from_bytes(nlp.to_bytes())
    assert [token.lemma_ for token in copy("saws saw")] == ["saw", "see"]
    assert Lemmatizer.load("m").table.given == taught.table.given


def test_a_model_names_no_file_of_examples_or_headwords(taught, tmp_path):
    saved = b"".join(file.read_bytes() for file in (tmp_path / "m").rglob("*") if file.is_file())
    assert not [name for name in (b"private", b"patients", b"rows.csv", b"h.txt") if name in saved]


def test_a_wheel_keeps_the_label_of_a_rare_label(write):
    text = annotated("saws saw", "saw see")
    taught = train("en", counts=write("c.txt", "saws 9\nsaw 1\n"), examples=write("a.conllu", text))
    assert Lemmatizer(publishable(taught.table)).stemWords(["saws", "saw"]) == ["saw", "see"]


def test_a_wheel_does_not_show_which_headwords_the_text_has(write):
    examples = write("a.csv", "dogs,dog\ncats,cat\nrats,rat\n")
    lessons = {"examples": examples, "headwords": write("h.txt", "Abel\nSmith\nZola\ndog\n")}
    plain, private = (
        train("en", counts=write("c.txt", f"dogs 9\ncats 8\nrats 7\n{more}"), **lessons)
        for more in ("", "Smiths 1\nZola 2\n")
    )
    assert private("Smiths") == "smith"
    for column in "forms", "lemmas", "log_counts", "origins":
        first, second = (getattr(publishable(model.table), column) for model in (plain, private))
        assert first == second


def test_a_wheel_keeps_examples_but_no_rare_word_or_file_name(taught):
    published = publishable(taught.table)
    assert flagged(published, Given.EXAMPLE) == {"saw", "saws", "mice"}
    assert flagged(published, Given.HEADWORD) == {"dog", "cat"}
    assert Lemmatizer(published).stemWords(["saws", "saw", "mice"]) == ["saw", "see", "mouse"]
    assert not {"smithson", "smithsons", "zyzzyva"}.intersection(published.forms)
    card = format_model_card("en_unsuplemma", published, "")
    assert "taught by examples and headwords" in card and "without labels" not in card
    assert "3 examples" in card and "patients" not in card + json.dumps(published.meta)


@pytest.mark.parametrize(
    ("overrides", "labels"),
    [
        ({"dogs": "hound"}, ["saw", "see", "mouse"]),
        ({"sawing": "saw"}, ["saw", "see", "mouse"]),
        ({"saw": "look"}, ["saw", "look", "mouse"]),
        ({"see": "look", "mice": "rat"}, ["saw", "look", "rat"]),
    ],
)
def test_overrides_win_and_leave_other_examples_alone(taught, overrides, labels):
    table = apply_overrides(taught.table, overrides)
    assert Lemmatizer(table).stemWords(["saws", "saw", "mice"]) == labels
    assert flagged(table, Given.EXAMPLE) == flagged(taught.table, Given.EXAMPLE)
    assert len(set(zip(table.lemmas, table.families, strict=True))) == len(set(table.lemmas))


def test_a_label_that_has_another_label_is_exported_and_explained(taught, run, tmp_path):
    run("export", "m", "--format", "tsv", "-o", "a.tsv")
    assert {"saws\tsaw", "saw\tsee"} <= set((tmp_path / "a.tsv").read_text().splitlines())
    shown = run("inspect", "m", "saws")
    assert "its own example, saws → saw" in shown and "alone" not in shown


@pytest.mark.parametrize(
    ("name", "content", "is_same"),
    [
        ("private/patients.conllu", TEXT, True),
        ("b.conllu.gz", gzip.compress(("# new\n" + TEXT).replace("\n", "\r\n").encode()), True),
        ("c.conllu", annotated("saw see", "dogs dog"), False),
    ],
)
def test_evaluate_says_when_it_scores_what_taught_it(taught, run, write, name, content, is_same):
    printed = run("evaluate", "m", write(name, content), "-o", "s.json", "--report", "s.html")
    with open("s.json") as scores, open("s.html", encoding="utf-8") as page:
        [result] = json.load(scores)
        outputs = (
            printed,
            page.read(),
            format_model_card(
                "en_unsuplemma", taught.table, format_card_scores(taught.table, [result])
            ),
        )
    assert result["taught"]["by_this_file"] == is_same
    note = "the very file that taught" if is_same else "50% have a form that was an example"
    assert all(note in output for output in outputs)


@pytest.mark.parametrize(
    ("word", "reason"),
    [
        ("Ženami", "its own example, ženami → žena"),
        ("ženou", "the example ženami → žena, which has the same lemma"),
        ("žena", "the example ženami → žena, which has the same lemma"),
        ("lesy", "the headword les"),
        ("horami", "the example kůrami → kůra, which is rewritten"),
        ("blorami", "the example kůrami → kůra, which is rewritten"),
        ("nedobrý", "the example nedlouhý → dlouhý, which is rewritten"),
        ("hrady", "No example or headword"),
        ("qwxz", "No example or headword"),
    ],
)
def test_what_a_label_rests_on(word, reason):
    examples = {"ženami": "žena", "kůrami": "kůra", "nemalý": "malý", "nedlouhý": "dlouhý"}
    labels = examples | {"ženou": "žena", "lesy": "les", "horami": "hora", "hrady": "hrad"}
    labels |= {"nedobrý": "dobrý"}
    forms = list(dict.fromkeys([*labels, *labels.values()]))
    lemmas = [forms.index(labels.get(form, form)) for form in forms]
    suffixes = {"rules": {"": "Ā", "ami": "ā"}, "edits": {"Ā": (0, ""), "ā": (2, "")}}
    rules = {"suffixes": suffixes, "prefixes": None, "has_compounds": False}
    table = Table.build(
        {"lang": "cs", "method": "paradigms"},
        **dict.fromkeys(["forms", "spellings", "cased"], forms),
        **dict.fromkeys(["lemmas", "families", "parents"], lemmas),
        **dict.fromkeys(["confidences", "log_counts", "origins"], bytes(len(forms))),
        elisions={},
        oov_rules={"lemma": rules},
        normalizer=Normalizer("cs"),
        given=[Given.EXAMPLE * (f in examples) | Given.HEADWORD * (f == "les") for f in forms],
    )
    for level in "lemma", "family":
        assert reason in explain_label(Lemmatizer(table, level), word)

"""Interlinear texts and lexicons, laid out as FLEx, ELAN, Toolbox and FreeDict write them."""

import re

import pytest

from spacy_unsuplemma import Lemmatizer, UnsupLemmaError, train
from spacy_unsuplemma.sources.supervision_files import read_supervision

from ..conftest import counts_of


def make_item(kind, text, lang="cs"):
    return f'<item type="{kind}" lang="{lang}">{text}</item>\n'


def make_word(form, *morphs, extra=""):
    parts = (f'<morph type="{kind}">{make_item("cf", text)}</morph>' for kind, text in morphs)
    analysis = f"<morphemes>{''.join(parts)}</morphemes>{make_item('gls', 'father', 'en')}"
    return f"<word>{make_item('txt', form)}{extra}{analysis}</word>"


def make_flextext(*words, phrase="phrase"):
    return (
        '<?xml version="1.0" encoding="utf-8"?>\n<document version="2"><interlinear-text>'
        f"{make_item('title', 'Dogs')}{make_item('title-abbreviation', 'd')}"
        f"<paragraphs><paragraph><phrases><{phrase}>{make_item('segnum', '7')}"
        f"<words>{''.join(words)}<word>{make_item('punct', '.')}</word></words>"
        f"{make_item('gls', 'My father', 'en')}</{phrase}></phrases></paragraph></paragraphs>"
        "<languages/></interlinear-text></document>"
    )


def make_tier(name, *annotations):
    """An annotation is its id, a time slot's or a parent's id, and its text."""
    cells = (
        f'<ANNOTATION><X_ANNOTATION ANNOTATION_ID="{own}" '
        f'{"TIME_SLOT_REF1" if other.startswith("ts") else "ANNOTATION_REF"}="{other}">'
        f"<ANNOTATION_VALUE>{text}</ANNOTATION_VALUE></X_ANNOTATION></ANNOTATION>\n"
        for own, other, text in annotations
    )
    return f'<TIER TIER_ID="{name}">{"".join(cells)}</TIER>'


def make_elan(*tiers):
    slots = '<TIME_SLOT TIME_SLOT_ID="ts1" TIME_VALUE="61250"/>'
    slots += '<TIME_SLOT TIME_SLOT_ID="ts2" TIME_VALUE="70000"/>'
    body = f"<TIME_ORDER>{slots}</TIME_ORDER>{''.join(tiers)}"
    return f'<?xml version="1.0"?>\n<ANNOTATION_DOCUMENT>{body}</ANNOTATION_DOCUMENT>'


WORDS = make_word("psi", ("root", "pes"), ("suffix", "-i")), make_word("myš")
TOOLBOX = "\\_sh v3.0  400  Text\r\n\\id dogs\r\n\r\n\\ref d.7\r\n\\tx psi\r\n\\ge father\r\n"
TOOLBOX += "\\tx\r\n myš\r\n\\ft My\r\nfather\r\n"
TEXTS = {
    "flextext": (".flextext", make_flextext(*WORDS), "d 7"),
    "eaf": (
        ".eaf",
        make_elan(
            make_tier("ref@A", ("a1", "ts1", "d.7")),
            make_tier("tx@A", ("a2", "a1", "psi"), ("a3", "a1", "myš")),
            make_tier("ft@A", ("a4", "a2", "My father")),
        ),
        "00:01:01.250",
    ),
    "toolbox": (".tbt", TOOLBOX, "d.7"),
}


@pytest.mark.parametrize("name", TEXTS)
def test_only_the_transcription_is_read_and_its_reference_is_cited(run, tiny_model, write, name):
    extension, content, reference = TEXTS[name]
    path = write(f"a{extension}", content)
    assert counts_of(train("cs", text=path)) == {"psi": 1, "myš": 1}
    assert run("lemmatize", tiny_model, path).startswith("pes myš")
    assert re.match(rf".*:\d+ {reference}  +psi  myš", run("concordance", tiny_model, "pes", path))
    for other in "a.txt", "a.xml":
        if name != "toolbox" or other == "a.txt":
            with pytest.raises(UnsupLemmaError, match=f"--input-format {name}"):
                run("lemmatize", tiny_model, write(other, content))
            assert run("lemmatize", tiny_model, other, "--input-format", name).startswith("pes")


@pytest.mark.parametrize("name", ["flextext", "eaf"])
def test_a_truncated_file_is_refused_with_its_line(run, tiny_model, write, name):
    extension, content, _ = TEXTS[name]
    with pytest.raises(UnsupLemmaError, match=r"line \d+: not readable as XML"):
        run("lemmatize", tiny_model, write(f"a{extension}", content[:-9]))


def test_older_flex_calls_a_phrase_a_word(run, tiny_model, write):
    path = write("a.flextext", make_flextext(*WORDS, phrase="word"))
    assert run("lemmatize", tiny_model, path) == "pes myš .\n"


@pytest.mark.parametrize(
    ("name", "content", "field"),
    [
        (
            "a.eaf",
            make_elan(make_tier("A", ("a", "ts1", "psi")), make_tier("B", ("b", "a", "x"))),
            "a",
        ),
        ("a.tbt", "\\ref 1\n\\or psi\n\\ft x\n", "\\or"),
        ("a.flextext", make_flextext(make_word("psi", extra=make_item("txt", "x", "ipa"))), "cs"),
        ("a.jsonl", '{"body": "psi"}\n', "body"),
        ("a.csv", "id,Body\n1,psi\n", "body"),
    ],
)
def test_an_unclear_file_is_refused_until_a_field_is_named(
    run, tiny_model, write, name, content, field
):
    path = write(name, content)
    with pytest.raises(UnsupLemmaError, match="--field"):
        run("frequencies", tiny_model, path)
    with pytest.raises(UnsupLemmaError, match="missing"):
        run("frequencies", tiny_model, path, "--field", "missing")
    assert run("frequencies", tiny_model, path, "--field", field).splitlines()[1:] == [
        "pes\t1\tpsi (1)"
    ]
    assert "pes" in run("lemmatize", tiny_model, path, "--field", field)
    run("train", "cs", "--text", path, "--field", field, "--output", "model")
    assert Lemmatizer.load("model").table.forms == ["psi"]


def test_a_field_needs_a_format_that_has_fields(run, tiny_model):
    with pytest.raises(UnsupLemmaError, match="--field needs"):
        run("lemmatize", tiny_model, "--field", "tx", stdin="psi\n")


def test_speakers_take_turns_in_order_of_time(run, tiny_model, write):
    tiers = make_tier("tx@A", ("a", "ts2", "myš")), make_tier("tx@B", ("b", "ts1", "psi"))
    path = write("a.eaf", make_elan(*tiers))
    assert run("lemmatize", tiny_model, path) == "pes\nmyš\n"
    assert run("lemmatize", tiny_model, path, "--field", "tx@A") == "myš\n"


def make_lift_entry(word, inside="", name="lexical-unit"):
    form = f'<form lang="cs"><text>{word}</text></form>'
    gloss = '<sense><gloss lang="en"><text>father</text></gloss></sense>'
    return f'<entry id="{word}_1"><{name}>{form}</{name}>{inside}{gloss}</entry>\n'


PLURAL = '<relation type="_component-lexeme" ref="pes_1">'
PLURAL += '<trait name="variant-type" value="Plural"/></relation>'
LEXICONS = {
    "a.lift": "<lift><header/>"
    + make_lift_entry("psi", PLURAL)
    + make_lift_entry("pes", '<variant><form lang="cs"><text>ps</text></form></variant>')
    + make_lift_entry("-ami", '<trait name="morph-type" value="suffix"/>')
    + make_lift_entry(
        "myš", "<lexical-unit><form><text>my</text></form></lexical-unit>", "citation"
    )
    + "</lift>",
    "a.tei": '<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><body><entry><form><orth>pes</orth>'
    '<form type="infl"><orth>psi</orth><orth extent="suff">ů</orth></form></form>'
    "<sense><cit><quote>dog</quote></cit></sense></entry>"
    "<entry><form><orth>myš</orth></form></entry></body></text></TEI>",
    "a.db": "\\_sh v3.0  400  MDF 4.0\n\n\\lx pes\n\\pl psi; -ové\n\\ge dog\n\n\\lx my\n\\lc myš\n",
}


@pytest.mark.parametrize("name", LEXICONS)
def test_a_lexicon_gives_headwords_and_examples(write, name):
    path = write(name, LEXICONS[name])
    supervision = read_supervision("cs", [path], [path])
    assert supervision.headwords == ["pes", "myš"]
    assert supervision.examples == {("psi", "pes"): 1}


def test_glossed_words_are_examples_from_running_text(write):
    compound = make_word("psomyš", ("root", "pes"), ("root", "myš"))
    path = write("a.flextext", make_flextext(*WORDS, compound))
    supervision = read_supervision("cs", [path], [])
    assert supervision.examples == {("psi", "pes"): 1} and "psi" in supervision.rare

"""Lemmatized corpora, read back by the tools that linguists use."""

import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import conllu
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_unsuplemma import UnsupLemmaError, train
from spacy_unsuplemma.formats.xml_words import add_lemmas
from spacy_unsuplemma.io import reading
from spacy_unsuplemma.text.tokens import Tokenizer

from .test_frequencies import conllu as make_conllu

TEXT = "Psi a J. Weiss\nspí. „Myš <3 =1!“ Kočka&psi\n\npsi, c\u030cas\n"


def test_any_text_becomes_valid_conllu_with_sentences(run, tiny_model, write):
    csv = write("b.csv", "verse,text\nMk 1:2,psi\n")
    output = run("lemmatize", tiny_model, write("a b.txt", TEXT), csv, "--format", "conllu")
    sentences = conllu.parse(output)
    texts = ["Psi a J. Weiss spí.", "„Myš <3 =1!“", "Kočka&psi", "psi, čas", "psi"]
    assert [sentence.metadata["text"] for sentence in sentences] == texts
    assert [token["lemma"] for token in sentences[3]] == ["pes", ",", "čas"]
    assert sentences[0].metadata["newdoc id"] == "a_b.txt"
    path = write("corpus.conllu", output)
    assert " Mk 1:2  " in run("concordance", tiny_model, "pes", path)
    validator = Path(sys.executable).with_name("udvalidate")
    done = subprocess.run([validator, "--lang", "cs", "--level", "1", path], capture_output=True)
    assert done.returncode == 0, done.stderr


def test_lemmas_have_their_usual_case_and_given_ones_are_kept(run, write, tmp_path):
    train("sw", tmp_path / "model", counts=write("counts.txt", "Yesu 9\nna 20\n"))
    path = write("a.conllu", make_conllu("YESU", "na").replace("na\t_", "na\tmine"))
    for options, expected in ([], "mine"), (["--overwrite"], "na"):
        [sentence] = conllu.parse(run("lemmatize", "model", path, *options))
        assert [token["lemma"] for token in sentence] == ["Yesu", expected]
        assert f"na\t{expected}\n" in run("lemmatize", "model", path, "--format", "vrt", *options)


def test_vrt_has_documents_and_sentences_and_no_spreadsheet_escapes(run, tiny_model, write):
    xml = write("b.xml", '<d><seg id="v1">psi</seg><seg id="v2">myš</seg></d>')
    output = run("lemmatize", tiny_model, write("a.txt", TEXT), xml, "--format", "vrt")
    first, second = ElementTree.fromstring(f"<corpus>{output}</corpus>")
    assert (first.get("id"), len(first), [s.get("ref") for s in second]) == (
        "a.txt",
        4,
        ["v1", "v2"],
    )
    assert "\n<\t<\n3\t3\n=\t=\n" in first[1].text


def annotate(path, overwrite=False):
    return "".join(add_lemmas(path, None, Tokenizer(), str.upper, overwrite))


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("a, b<!-- c -->", "[A|a], [B|b]<!-- c -->"),
        ("<hi r='>'>p</hi>si", "[PSI|<hi r='>'>p</hi>si]"),
        ("p<hi>si</hi> <hi>a b</hi>c", "[PSI|p<hi>si</hi>] <hi>[A|a] [BC|b]</hi>c"),
        ("my&#353; &lt;x", "[MYŠ|my&#353;] [&lt;|&lt;][X|x]"),
        ("ko-\n<lb break='no'/> čka", "[KOČKA|ko-\n<lb break='no'/> čka]"),
        (
            "<choice><sic>x</sic><corr>y</corr></choice>",
            "<choice><sic>x</sic><corr>[Y|y]</corr></choice>",
        ),
        ("a<note>b</note> <del>c</del>", "[A|a]<note>[B|b]</note> <del>c</del>"),
        (
            "<w>a<c>b</c></w><pc>.</pc><w lemma='m'>c</w>",
            "[AB|a<c>b</c>]<pc>.</pc><w lemma='m'>c</w>",
        ),
    ],
)
def test_xml_keeps_its_markup(write, body, expected):
    template = "<TEI><teiHeader>title</teiHeader><p>{}</p></TEI>\n"
    expected = re.sub(r"(?s)\[(.*?)\|(.*?)\]", r'<w lemma="\1">\2</w>', expected)
    assert annotate(write("a.xml", template.format(body))) == template.format(expected)


def test_xml_keeps_its_prefix_and_is_declared_as_it_is_written(write):
    content = (
        '<?xml version="1.0" encoding="iso-8859-2"?><t:p xmlns:t="u">ž <t:w lemma="x">a</t:w></t:p>'
    )
    output = annotate(write("a.xml", content.encode("iso-8859-2")), overwrite=True)
    assert [w.get("lemma") for w in ElementTree.fromstring(output.encode()).iter("{u}w")] == [
        "Ž",
        "A",
    ]


PIECES = st.sampled_from(
    ["a", "ž", " ", "\n", ".", "-", "&amp;", "&#97;", "<![CDATA[<b]]>", "<lb/>"]
)
PIECES |= st.sampled_from(["<lb break='no'/>", "<!--c-->", "&e;"])
NAMES = st.sampled_from("hi p note name del choice div".split())
CONTENT = st.recursive(
    st.lists(PIECES, max_size=5).map("".join),
    lambda inner: st.lists(
        inner | st.builds("<{0}>{1}</{0}>".format, NAMES, inner), max_size=4
    ).map("".join),
)


@given(CONTENT, st.sampled_from(["TEI", "text"]))
def test_removing_the_added_tags_restores_any_document(tmp_path_factory, body, root):
    content = f'<!DOCTYPE x [<!ENTITY e "x <hi>y</hi>">]><{root}>{body}</{root}>'
    (path := tmp_path_factory.getbasetemp() / "a.xml").write_text(content, "utf-8")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(reading, "CHUNK_LENGTH", 16)
        output = annotate(path)
    ElementTree.fromstring(output)
    assert re.sub('<w lemma="[^"]*">|</w>', "", output) == content


@pytest.mark.parametrize("names", [["a.txt"], ["a.xml", "b.xml"]])
def test_xml_is_written_only_for_one_xml_file(run, tiny_model, write, names):
    with pytest.raises(UnsupLemmaError, match="exactly one XML file"):
        run(
            "lemmatize", tiny_model, *(write(name, "<p>a</p>") for name in names), "--format", "xml"
        )


def test_antconc_gets_each_label_with_its_forms(run, tiny_model, tmp_path):
    run("export", tiny_model, "--format", "antconc", "--output", "lemmas.txt")
    assert "pes\t->\tpes\tpsi" in (tmp_path / "lemmas.txt").read_text("utf-8").splitlines()

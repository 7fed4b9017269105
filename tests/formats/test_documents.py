import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_unsuplemma import Lemmatizer, UnsupLemmaError
from spacy_unsuplemma.formats.jsonl import set_fields

from ..conftest import counts_of

SAMPLES = {
    "jsonl": '{"id": "seg", "text": "ps\\u0069 my\\u0161"}\n',
    "conllu": "# sent_id = seg\n1\tpsi" + "\t_" * 8 + "\n2\tmyš" + "\t_" * 8 + "\n",
    "xml": '<seg id="one">psi my&#353;</seg>\n',
    "html": "<!DOCTYPE html>\n<p class=seg>psi my&scaron;",
}


@pytest.mark.parametrize("name", SAMPLES)
def test_a_format_is_named_and_never_read_as_prose(run, tiny_model, tmp_path, write, name):
    content, option = SAMPLES[name], ["--input-format", name]
    training = ["train", "cs", "--text", "-", "-o", "m"]
    labelling = ["lemmatize", tiny_model]
    export = ["export", tiny_model, "--format", "tsv", "--words", "-", "-o", "words.tsv"]
    for command in training, labelling, export, [*labelling, write("a.txt", content)]:
        with pytest.raises(UnsupLemmaError, match=f"line [12]: .*--input-format {name}"):
            run(*command, stdin="\n" + content)

    run(*training, *option, stdin=content)
    assert counts_of(Lemmatizer.load(tmp_path / "m")) == {"psi": 1, "myš": 1}
    output = run(*labelling, *option, stdin=content)
    assert "pes" in output and output == run(*labelling, write(f"a.{name}", content))
    run(*export, *option, stdin=content)
    assert "seg" not in (tmp_path / "words.tsv").read_text("utf-8")
    assert "seg" in run(*labelling, "--input-format", "text", stdin=content)


@pytest.mark.parametrize(
    "prose", ["<unk> psi\n", "<3 psi\n", "[1] psi\n", "{psi}\n", "# psi\n", 'psi\n{"a": 1}\n']
)
def test_prose_may_begin_with_a_bracket(run, tiny_model, prose):
    assert run("lemmatize", tiny_model, stdin=prose) == prose.replace("psi", "pes")


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        (
            "a.html",
            "<title>a</title><style>p {}</style><script>if (x<y) z</script><!-- no -->"
            "<h1>b</h1><p><b>p</b>si\n c&nbsp;d<br>e<sup>1</sup><table><tr><td>f<td>g</table>"
            "<ruby>h<rt>no</rt></ruby>i",
            "a\nb\npes c d\ne 1\nf\ng\nhi\n",
        ),
        (
            "a.xml",
            '<!DOCTYPE TEI SYSTEM "tei.dtd"><TEI><teiHeader><p>no</p></teiHeader>'
            "<p><name>a</name> b <name>c</name>\n<hi>p</hi>si<lb/>&eacute;</p></TEI>",
            "a b c pes é\n",
        ),
        ("a.xml", "<d><s><w>a</w><w>b</w></s>\n<s><w>c</w></s></d>", "a b\nc\n"),
        ("a.xml", "<д><ф>a</ф><ф><![CDATA[b & c]]></ф> <ф><х>d</х></ф></д>", "a\nb & c\nd\n"),
        ("a.xml", '<?xml version="1.0" encoding="cp1250"?><p>myš</p>'.encode("cp1250"), "myš\n"),
        ("a.xml", "<p>" + "psi " * 20_000 + "</p>", "pes " * 19_999 + "pes\n"),
    ],
    ids=range(6),
)
def test_markup_gives_a_line_for_each_block(run, tiny_model, write, name, content, expected):
    assert run("lemmatize", tiny_model, write(name, content)) == expected


def test_a_huge_block_is_cut_between_words(run, tiny_model, write):
    output = run("lemmatize", tiny_model, write("a.xml", f"<p>{'kočka ' * 200_000}</p>"))
    assert output.split() == ["kočka"] * 200_000 and output.count("\n") == 2


def test_broken_xml_is_named(run, tiny_model, write):
    with pytest.raises(UnsupLemmaError, match="a.xml, line 2: .*--input-format html"):
        run("lemmatize", tiny_model, write("a.xml", "<d>\n<p>a & b</p></d>"))


def test_json_fields_pass_through_as_they_were_written(run, tiny_model, write):
    start = '{"a":1e400, "b": [0.10, -0, 1E2], "c": ' + "9" * 5000 + ', "text": "psi"'
    output = run("lemmatize", tiny_model, write("a.jsonl", start + "}\r\n"))
    assert output == start + ', "lemma_tokens": ["psi"], "lemma_clusters": ["pes"]}\n'
    assert run("lemmatize", tiny_model, write("again.jsonl", output)) == output


VALUES = st.recursive(st.text('"\\{},: é') | st.integers(), st.lists, max_leaves=3)


@given(
    st.dictionaries(st.text('x",}', max_size=2), VALUES), st.sampled_from([",:", (" , ", " : ")])
)
def test_a_field_is_replaced_in_any_record(record, separators):
    record["text"] = ""
    line = set_fields(json.dumps(record, separators=separators), record, {"x": 1})
    assert json.loads(line) == record | {"x": 1}
    assert len(json.loads(line, object_pairs_hook=list)) == len(record | {"x": 1})

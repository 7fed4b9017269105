import json
import logging
import random
import re
import subprocess

import pytest
from wcwidth import wcswidth

from spacy_unsuplemma import UnsupLemmaError, train
from spacy_unsuplemma.formats.sheets import read_sheet

from ..cli.test_commands import command
from .test_frequencies import conllu


@pytest.fixture
def search(run, tiny_model):
    """Each line's place, context before, word and context after."""

    def search(*arguments, word="pes", **options):
        output = run("concordance", tiny_model, word, *arguments, **options)
        return [re.split("  +", line) for line in output.splitlines()]

    return search


def test_every_form_is_found_with_context_from_other_lines(search, write):
    write("a.txt", "\ufeffa „PSI“,\tb\r\n\r\n   \r\npes/psi\x0cpsice\r\nc")
    assert search("a.txt", "--width", 6, word="Psi") == [
        ["a.txt:1", "a „", "PSI", "“, b p"],
        ["a.txt:4", "SI“, b", "pes", "/psi p"],
        ["a.txt:4", "b pes/", "psi", "psice"],
    ]


def test_a_long_text_agrees_with_a_plain_search(search, write):
    chance = random.Random(0)
    words = chance.choices(["psi", "kočka", "myš"], [1, 3, 3], k=20_000)
    gaps = chance.choices([" ", "\n", " " * 300, "\n" * 200], [500, 30, 1, 1], k=len(words))
    write("a.txt", "x " + "".join(word + gap for word, gap in zip(words, gaps, strict=True)) + "x")
    flat, line, at, expected = f"x {' '.join(words)} x", 1, 2, []
    for word, gap in zip(words, gaps, strict=True):
        if word == "psi":
            before, after = flat[max(0, at - 31) : at].strip(), flat[at + 3 : at + 34].strip()
            expected.append([f"a.txt:{line}", before, word, after])
        line, at = line + gap.count("\n"), at + len(word) + 1
    assert search("a.txt") == expected


@pytest.mark.parametrize(
    ("name", "content", "line"),
    [
        ("a.jsonl", '{"text": "no"}\n\n{"text": "a\\n\\npsi\\nb"}\n{"text": "no"}', 3),
        ("a.conllu", "# text = pes\n" + conllu("a", "psi") + "\n" + conllu("b"), 3),
        ("a.xml", "<d>\n<p>a</p>\n<p\n><hi>p</hi>si\nb</p></d>", 4),
        ("a.html", "<script>\npes</script><p>a\n<p>\npsi<p>b", 4),
        ("a.xml", "<p>a&#10;\n\n <hi>p</hi\n>si\nb</p>", 3),
        ("a.xml", "<s><w>a</w>\n<w>psi</w>\n<w>b</w></s>", 2),
        ("a.html", "<p>a&#10;&#xA;\n\n p<b\n>si b", 3),
        ("a.html", "<p>a<!--\n\n--> psi\nb", 3),
        ("a.html", "<p>a <a\nhref=x>psi</a> b", 2),
    ],
)
def test_every_format_gives_the_files_own_line(search, write, name, content, line):
    write(name, content)
    assert search(name) == [[f"{name}:{line}", "a", "psi", "b"]]


def test_files_come_in_order_and_share_no_context(search, write):
    write("d/b.txt", "b pes".encode("utf-16"))
    write("d/a.txt", "a psi".encode("utf-16"))
    places = [["d/a.txt:1", "a", "psi"], ["d/b.txt:1", "b", "pes"]]
    assert search("d", "--encoding", "utf-16") == places


@pytest.mark.parametrize("width", [0, 1, 7, 30])
def test_the_word_stands_in_one_column(run, tiny_model, write, width):
    contexts = ["漢字かな", "e\u0301a\u0323\u0302", "किताब", "👨‍👩‍👧", "한", "abc", "\x1b"]
    write("語.txt", "".join(f"{each * 40} psi {each * 40}\n" for each in contexts))
    write("a.txt", "\n" * 1200 + "psi")
    lines = run("concordance", tiny_model, "pes", "語.txt", "a.txt", "--width", width).splitlines()
    assert len(lines) == len(contexts) + 1
    assert len({wcswidth(line.partition("  psi")[0]) for line in lines}) == 1
    for line in lines[: len(contexts)]:
        assert width - 3 <= wcswidth(line.partition("  psi")[2].strip()) <= width


def test_a_letter_keeps_its_marks(search):
    letter = "a\u0323\u0302"
    found = search("--width", 2, stdin=f"{letter * 9} psi {letter * 9}")
    assert found == [["standard input:1", letter * 2, "psi", letter * 2]]


def test_text_and_file_names_stay_text(search, write):
    write("=a\x1b.jsonl", json.dumps({"text": "\x1b[2J\x9b psi \u202ea\x07\ud800"}))
    assert search("=a\x1b.jsonl") == [[r"./=a\x1b.jsonl:1", r"\x1b[2J\x9b", "psi", r"a\x07\ud800"]]


def test_a_word_that_never_occurs_gets_a_message(search, caplog):
    with caplog.at_level(logging.INFO):
        assert search(stdin="kočka", word="psi") == []
    assert "No form of 'psi' occurs in standard input" in caplog.text
    assert "label 'pes', such as pes, psi" in caplog.text


def test_only_conllu_has_tokens_of_several_words(search, write):
    write("a.conllu", conllu("v", "Nový York"))
    assert search("a.conllu", word="nový york") == [["a.conllu:2", "v", "Nový York"]]
    for word in "nový york", "psi,", " ":
        with pytest.raises(UnsupLemmaError, match="must be one word"):
            search(word=word, stdin="psi")


def test_punctuation_can_be_looked_for(search):
    assert search(word="!", stdin="psi! a") == [["standard input:1", "psi", "!", "a"]]


def test_text_without_spaces_is_split_for_both_commands(run, write, tmp_path):
    pytest.importorskip("jieba")
    train("zh", tmp_path / "m", counts=write("counts.txt", "我们 9\n喜欢 5\n学习 3\n"))
    text = "我们喜欢\n你们喜欢学习\n"
    assert run("concordance", "m", "学习", stdin=text).startswith("standard input:2 ")
    assert "喜欢\t2\t" in run("frequencies", "m", stdin=text)


@pytest.mark.parametrize("arguments", [["concordance", "pes"], ["frequencies"]])
def test_a_closed_pipe_ends_the_command_quietly(tiny_model, write, arguments):
    path = write("a.txt", "".join(f"psi a{number}\n" for number in range(20_000)))
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    line = command(arguments[0], tiny_model, *arguments[1:], path)
    with subprocess.Popen(line, **pipes) as process:
        assert process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.parametrize(
    ("name", "content", "reference"),
    [
        ("a.jsonl", '{"id": 12, "text": "psi"}\n', "12"),
        ("a.csv", "id,verse,text\n1,Mk 1:2,psi\n", "Mk 1:2"),
        ("a.conllu", "# sent_id = s1\n" + conllu("a") + "\n# sent_id = s2\n" + conllu("psi"), "s2"),
        ("a.xml", '<d><seg id="v1">a</seg><seg id="v2">b <name id="n">psi</name></seg></d>', "v2"),
        ("a.xml", '<p id="p"><s xml:id="s1">a</s> <s xml:id="s2"><w id="w">psi</w></s></p>', "s2"),
    ],
)
def test_a_hit_cites_its_records_own_reference(search, write, name, content, reference):
    [[location, *_]] = search(write(name, content).name)
    assert location.partition(" ")[2] == reference


def test_hits_sort_by_either_context_ignoring_case_and_punctuation(search, write):
    write("a.txt", "z b psi a\nZ „A“ psi C\ny b psi, b\n")
    for side, expected in ("left", "231"), ("right", "132"):
        assert "".join(hit[0][-1] for hit in search("a.txt", "--sort", side)) == expected


def test_a_sample_is_reproducible_and_in_text_order(search, write):
    write("a.txt", "psi\n" * 500)
    lines = [int(hit[0].split(":")[1]) for hit in search("a.txt", "--sample", 20)]
    assert len(set(lines)) == 20 and lines == sorted(lines) and lines[-1] > 250
    assert search("a.txt", "--sample", 20) == search("a.txt", "--sample", 20)
    assert len(search("a.txt", "--sample", 600)) == 500


@pytest.mark.parametrize("name", ["hits.csv", "hits.xlsx"])
def test_hits_go_to_a_sheet_as_text(run, tiny_model, write, tmp_path, name):
    write("a.jsonl", '{"id": "v1", "text": "=1 psi spí"}\n')
    assert run("concordance", tiny_model, "pes", "a.jsonl", "--output", name) == ""
    header, row = (cells for _, cells in read_sheet(tmp_path / name)[1])
    assert header == ["file", "line", "reference", "left", "form", "right"]
    assert row == ["a.jsonl", "1", "v1", "'=1" if name == "hits.csv" else "=1", "psi", "spí"]


def test_a_label_that_is_a_form_of_another_lemma_needs_the_option(search, write, caplog):
    write("a.txt", "psi pes\n")
    options = "a.txt", "--overrides", write("overrides.csv", "pes,myš\n")
    assert [hit[-1] for hit in search(*options)] == ["pes"] and "--lemma" in caplog.text
    assert [hit[1] for hit in search(*options, "--lemma")] == ["psi"]
    with pytest.raises(UnsupLemmaError, match="form of 'pes'"):
        search("a.txt", "--lemma", word="psi")

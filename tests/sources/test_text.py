import bz2
import gzip
import json
import lzma
import shutil
from compression import zstd

import joblib
import pytest
from distributed import Client, LocalCluster

from spacy_unsuplemma import Lemmatizer, UnsupLemmaError, train
from spacy_unsuplemma.sources.loading import load_sources
from spacy_unsuplemma.sources.text import Corpus
from spacy_unsuplemma.sources.vocabulary import MARK, STOP

from .. import toy
from ..conftest import cli, counts_of

TEXT = "Kočka, kočka a „pes“.\nPes—pes (pes) 12 d’Artagnan किताबें https://example.org/pes\n"
COUNTS = {"pes": 4, "kočka": 2, "a": 1, "d’artagnan": 1, "किताबें": 1}
RECORDS = "".join(json.dumps({"id": "x", "text": line}) + "\n\n" for line in TEXT.splitlines())


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", TEXT),
        ("a.txt", "\ufeff" + TEXT.replace("\n", "\r\n")),
        ("a.TXT.GZ", gzip.compress(TEXT.encode(), mtime=0)),
        ("a.bz2", bz2.compress(TEXT.encode())),
        ("a.xz", lzma.compress(TEXT.encode())),
        ("a.zst", zstd.compress(TEXT.encode())),
        ("a.jsonl", RECORDS),
        ("a.jsonl.gz", gzip.compress(RECORDS.encode(), mtime=0)),
    ],
    ids=range(8),
)
def test_files(write, name, content):
    assert counts_of(train("cs", text=write(name, content))) == COUNTS


def test_folders_and_standard_input(tmp_path, write):
    write("corpus/a.txt", "pes")
    write("corpus/deep/b.txt", "pes")
    write("corpus/.DS_Store", b"\xff")
    done = cli(
        "train",
        "cs",
        "--text",
        tmp_path / "corpus",
        "--text",
        "-",
        "-o",
        tmp_path / "m",
        stdin="myš",
    )
    assert counts_of(Lemmatizer.load(tmp_path / "m")) == {"pes": 2, "myš": 1}
    assert "leaves words alone" in done.stderr


def test_one_long_line_is_cut_between_words(write):
    assert counts_of(train("cs", text=write("a.txt", "kočkami " * 2**19))) == {"kočkami": 2**19}


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", TEXT[:30].encode("cp1250"), "a.txt.*--encoding"),
        ("a.txt", "plain words".encode("utf-16-le"), "a.txt.*--encoding"),
        ("a.gz", gzip.compress(TEXT.encode())[:-9], "a.gz.*whole"),
        ("a.xz", b"not xz", "a.xz"),
        ("a.zst", b"not zstd", "a.zst"),
        ("a.jsonl", '{"text": "a"}\n{"body": "b"}\n', 'line 2.*"text"'),
        ("a.txt", "ພາສາລາວບໍ່ມີຍະຫວ່າງລະຫວ່າງຄຳ\n" * 9, "no spaces between words"),
    ],
    ids=range(7),
)
def test_refusals(write, name, content, message):
    with pytest.raises(UnsupLemmaError, match=message):
        train("lo", text=write(name, content))


def test_a_script_without_spaces_is_fine_once_it_has_them(write):
    assert counts_of(train("zh", text=write("a.txt", "我们 喜欢 我们\n"))) == {"我们": 2, "喜欢": 1}


def test_spacy_splits_a_script_without_spaces_where_it_can(write):
    pytest.importorskip("jieba")
    assert counts_of(train("zh", text=write("a.txt", "我们喜欢我们\n"))) == {"我们": 2, "喜欢": 1}


@pytest.mark.parametrize("nothing", ["", "\n 12, 13.\n", "https://example.org\n"])
def test_a_source_without_words_leaves_the_earlier_model(run, tiny_model, tmp_path, nothing):
    shutil.copytree(tiny_model, tmp_path / "good")
    with pytest.raises(UnsupLemmaError, match="no words in standard input"):
        run("train", "cs", "--text", "-", "-o", "good", stdin=nothing)
    assert Lemmatizer.load(tmp_path / "good")("psi") == "pes"


def test_each_source_must_have_words_but_not_each_file_of_a_folder(write):
    full, empty = write("corpus/a.txt", "pes"), write("corpus/b.txt", "")
    assert counts_of(train("cs", text=full.parent)) == {"pes": 1}
    with pytest.raises(UnsupLemmaError, match="no words in .*b.txt"):
        train("cs", text=[full, empty])
    with pytest.raises(UnsupLemmaError, match="no words in .*a.vec"):
        train("cs", text=full, vectors=write("a.vec", "1 2\n... 0.1 0.2\n"))
    with pytest.raises(UnsupLemmaError, match="list of `text` is empty"):
        train("cs", text=[])


def test_linked_folders_are_read_once(tmp_path, write):
    write("corpus/a.txt", "pes")
    write("elsewhere/b.txt", "myš")
    for link, target in (
        ("corpus/x", "elsewhere"),
        ("corpus/y", "elsewhere"),
        ("elsewhere/up", "corpus"),
    ):
        (tmp_path / link).symlink_to(tmp_path / target)
    assert counts_of(train("cs", text=tmp_path / "corpus")) == {"pes": 1, "myš": 1}
    (tmp_path / "corpus/unmounted").symlink_to(tmp_path / "gone")
    with pytest.raises(UnsupLemmaError, match="Cannot read .*unmounted"):
        train("cs", text=tmp_path / "corpus")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("z.txt", b"pes\r\n" * 20_000 + b"ko\xe8ka", "z.txt, line 20001: .*--encoding"),
        ("z.jsonl", b'{"text": "a"}\n{"text": "\xe8"}', "z.jsonl, line 2: .*--encoding"),
        ("meta.json", '{\n  "licence": "CC0"\n}', "meta.json, line 1: .*out of the input"),
        ("z.txt", "pes\n\n" + "ພາສາລາວບໍ່ມີຍະຫວ່າງ\n" * 9, "z.txt, line 3: .*no spaces"),
        ("z.docx", b"PK\x03\x04\x14", "z.docx is an archive or an office document"),
        ("z.rtf", r"{\rtf1\ansi pes}", "z.rtf is an archive or an office document"),
    ],
    ids=range(6),
)
def test_what_stops_a_corpus_is_named(write, name, content, message):
    write("corpus/a.txt", "pes\n")
    with pytest.raises(UnsupLemmaError, match=message):
        train("lo", text=write(f"corpus/{name}", content).parent)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "a , b\nc"),
        ("a.conllu", "{}{}{}\n# note\n{}".format(*(f"1\t{w}" + "\t_" * 8 + "\n" for w in "a,bc"))),
        ("a.xml", "<d><p>a ,\nb</p><p>c</p></d>"),
        ("a.html", "<p>a ,\nb<p>c"),
    ],
    ids=range(4),
)
def test_a_sentence_or_block_ends_a_line(write, name, content):
    [source] = load_sources("cs", 10, text=Corpus([write(name, content)]))
    assert source.sequence.tolist() == [0, MARK, 1, STOP, 2, STOP]


def test_a_model_names_no_file_or_folder(run, tmp_path, write):
    write("secret/secret.txt", "pes")
    write("secret.tsv", "pes 5")
    run("train", "cs", "--text=secret", "--counts=secret.tsv", "-o", "m", "--from-project")
    files = [file for file in (tmp_path / "m").rglob("*") if file.is_file()]
    assert tmp_path / "m/inputs.json" in files
    assert not [file for file in files if b"secret" in file.read_bytes()]


@pytest.mark.slow
def test_counting_and_labelling_on_a_dask_cluster(write):
    text = write("a.txt", toy.text() * 18)
    local = train("wo", text=text, jobs=1)
    options = {
        "n_workers": 2,
        "threads_per_worker": 1,
        "host": "127.0.0.1",
        "dashboard_address": None,
    }
    with LocalCluster(**options) as cluster, Client(cluster) as client:
        with joblib.parallel_config(backend="dask"):
            assert train("wo", text=text).fingerprint == local.fingerprint
        assert client.run_on_scheduler(lambda dask_scheduler: dask_scheduler.n_tasks) > 0
        words = list(toy.counts())[:50]
        assert client.submit(local.stemWords, words).result() == local.stemWords(words)

import zipfile

import pytest

from spacy_unsuplemma import UnsupLemmaError, train

ROWS = "pes 1 0 0\nmyš 0 0 1\nkůň 0 1 0\n"


def words(path):
    return train("cs", vectors=path, method="paper").table.spellings


def test_a_zip_of_one_file(tmp_path):
    path = tmp_path / "a.vec.zip"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in "a/", "a/a.vec", "__MACOSX/a/._a.vec":
            archive.writestr(name, ROWS)
    assert words(path) == ["pes", "myš", "kůň"]
    with zipfile.ZipFile(path, "a") as archive:
        archive.writestr("b.vec", ROWS)
    with pytest.raises(UnsupLemmaError, match="2 files, not one: a/a.vec, b.vec"):
        words(path)


def test_a_key_cut_inside_a_character_is_skipped(write, caplog):
    path = write("a.vec", b"4 3\nko\xc4 1 1 1\n" + ROWS.encode())
    assert words(path) == ["pes", "myš", "kůň"]
    assert "line 2" in caplog.text


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.vec", ROWS.encode("cp1250"), "a.vec, line 2.*--encoding"),
        ("a.floret", "2 3 4 5 2 2166136261 < >\n0 1 0 0\n1 0 1 0\n", "--mode floret"),
        ("a.zip", b"PK\x03\x04", "Cannot read .*a.zip.*whole"),
    ],
    ids=range(3),
)
def test_the_cause_is_named(write, name, content, message):
    with pytest.raises(UnsupLemmaError, match=message):
        words(write(name, content))

import os
import stat
import struct
import subprocess
import sys

import pytest

from spacy_unsuplemma.io.writing import replace_atomically, write_text

pytestmark = pytest.mark.skipif(os.name == "nt", reason="needs POSIX permissions")

WRITER = """
import sys
from pathlib import Path
from spacy_unsuplemma.io.writing import replace_atomically
with replace_atomically(Path(sys.argv[1])) as scratch:
    scratch.write_text("slow")
    print(flush=True)
    input()
"""


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def begin_writing(path):
    pipe = subprocess.PIPE
    writer = subprocess.Popen([sys.executable, "-c", WRITER, path], stdin=pipe, stdout=pipe)
    writer.stdout.readline()
    return writer


@pytest.mark.parametrize("before", [0o600, 0o640, 0o400, 0o664])
def test_a_file_keeps_its_permissions_and_its_scratch_copy_is_private(write, before):
    path = write("out.txt", "old")
    path.chmod(before)
    with replace_atomically(path) as scratch:
        scratch.write_text("new")
        assert mode(path.parent / scratch.relative_to(path.parent).parts[0]) == 0o700
    assert (path.read_text(), mode(path)) == ("new", before)


def test_a_new_file_gets_the_usual_permissions(tmp_path, write):
    write_text(tmp_path / "new.txt", "")
    assert mode(tmp_path / "new.txt") == mode(write("plain.txt", ""))


def test_a_file_keeps_its_owner_or_else_its_group_loses_access(write, monkeypatch):
    if os.geteuid():
        pytest.skip("only root can give a file away")
    path = write("out.txt", "old")
    os.chown(path, 1234, 5678)
    path.chmod(0o640)
    write_text(path, "new")
    assert (path.stat().st_uid, path.stat().st_gid, mode(path)) == (1234, 5678, 0o640)

    def refuse(*arguments):
        raise PermissionError

    monkeypatch.setattr(os, "chown", refuse)
    write_text(path, "newer")
    assert mode(path) == 0o600


def test_a_file_keeps_its_access_control_list(write):
    path, name = write("out.txt", "old"), "system.posix_acl_access"
    # The owner and user 1234 may read; the group and others may not.
    entries = [(1, 6, -1), (2, 4, 1234), (4, 0, -1), (16, 4, -1), (32, 0, -1)]
    acl = struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *entry) for entry in entries)
    try:
        os.setxattr(path, name, acl)
    except AttributeError, OSError:
        pytest.skip("no access control lists here")
    write_text(path, "new")
    assert os.getxattr(path, name) == acl


def test_a_killed_run_is_cleared_away_and_a_live_one_is_not(tmp_path, write):
    mine = [write(name, "").name for name in ("film.part", ".other.12345678.part")]
    with begin_writing(tmp_path / "live") as live, begin_writing(tmp_path / "dead") as dead:
        dead.kill()
        dead.wait()
        assert len(list(tmp_path.glob(".unsuplemma.*"))) == 2
        write(".out.0a1b2c3d.part", "left by the release")
        write_text(tmp_path / "out", "")
        live.communicate(b"\n")
    assert (tmp_path / "live").read_text() == "slow"
    assert names(tmp_path) == sorted([*mine, "live", "out"])


def test_two_writers_in_one_process(tmp_path):
    with replace_atomically(tmp_path / "outer") as scratch:
        scratch.write_text("outer")
        write_text(tmp_path / "inner", "inner")
    assert names(tmp_path) == ["inner", "outer"]


def test_a_scratch_folder_that_is_not_locked_yet_is_given_time(tmp_path):
    young, old = tmp_path / ".unsuplemma.aaaaaaaa.part", tmp_path / ".unsuplemma.bbbbbbbb.part"
    young.mkdir(), old.mkdir()
    os.utime(old, (0, 0))
    write_text(tmp_path / "out", "")
    assert names(tmp_path) == [young.name, "out"]

"""The docs' examples run, and print what their comments say."""

import re
import shlex

import pytest

from .conftest import ROOT, cli, python

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
GUIDE = ROOT / "docs/guide.md"  # its steps need a reader's answers: see test_guide.py
BLOCK = re.compile(r"```(python|sh|console)\n(.*?)```", re.S)


def run_command(line, folder):
    """Only our own commands: the others install or download."""
    if match := re.fullmatch(r'(?:pip install .* && )?(?:echo "(.*)" \| )?unsuplemma (.*)', line):
        return cli(*shlex.split(match[2]), stdin=f"{match[1]}\n", cwd=folder).stdout
    return None


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
@pytest.mark.slow
def test_examples(page, tmp_path, write):
    # Files that the examples suppose the reader to have.
    write("corpus.txt", "Watoto wanasoma vitabu.\n")
    write("words.tsv", "mtoto\t12\n")
    write("tables.tsv", "mtoto\twatoto\tN;PL\n")
    write("lemmas.txt", "kitabu\n")
    text = page.read_text("utf-8")
    for kind, block in BLOCK.findall(text) if page != GUIDE else []:
        if kind == "python":
            done = python(write("example.py", block), cwd=tmp_path)
            assert done.returncode == 0, done.stderr
            assert done.stdout.splitlines() == re.findall("^# (.*)", block, re.M)
        elif kind == "console":
            for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.M):
                assert run_command(command, tmp_path) == shown
        else:
            for line in block.splitlines():
                run_command(line, tmp_path)
                if line.startswith("unsuplemma review"):  # the reader confirms the first guess
                    sheet = tmp_path / line.split()[-1]
                    sheet.write_bytes(sheet.read_bytes().replace(b",,", b",.,", 1))
    for link in re.findall(r"\]\((?!http)([^)#]+)", text):
        assert (page.parent / link).exists()

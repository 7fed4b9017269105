"""The accuracy after each step of docs/guide.md, whose commands are run as printed."""

import csv
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path

from pretraining.datasets import format_markdown_table, make_parser, open_datasets
from pretraining.sampling import split_treebank
from spacy_unsuplemma import Lemmatizer
from spacy_unsuplemma.cli import app
from spacy_unsuplemma.evaluation.treebank import Treebank
from spacy_unsuplemma.formats.label_checks import CONFIRM

from .measures import Label, on_tokens

PAGE = Path(__file__).parent.parent / "docs" / "guide.md"
LANG, TREEBANK = "gl", "ud-wide/gl_treegal"
# Where pip installs the wheel, so that the environment stays as it is.
SITE = "site"


def follow(lemmas: Mapping[str, str]) -> Iterator[tuple[str, Lemmatizer]]:
    """Run the guide in the current folder. Gives each step's heading, and the model after it."""
    for heading, step in re.findall(r"^## (\d.*)((?:\n(?!## ).*)*)", PAGE.read_text("utf-8"), re.M):
        model = Path(f"{LANG}_model")
        for line in "".join(re.findall(r"```sh\n(.*?)```", step, re.S)).splitlines():
            program, *words = shlex.split(line)
            if program == "pip":
                _python("-m", "pip", *words, "--target", SITE, "--no-deps")
                [model] = Path(SITE).glob("*_unsuplemma/*_unsuplemma-*")
                continue
            with redirect_stdout(StringIO()):
                app(words, standalone_mode=False)
            if words[0] == "review":
                _answer(Path(words[-1]), lemmas)
        for code in re.findall(r"```python\n(.*?)```", step, re.S):
            _python("-c", code)
        yield heading, Lemmatizer.load(model)


def _python(*words: str) -> None:
    path = os.pathsep.join(filter(None, [SITE, os.environ.get("PYTHONPATH")]))
    environment = os.environ | {"PYTHONPATH": path}
    subprocess.run([sys.executable, *words], env=environment, stdout=subprocess.DEVNULL, check=True)


def _answer(sheet: Path, lemmas: Mapping[str, str]) -> None:
    with sheet.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    for row in rows:
        lemma = lemmas.get(row["form"], "")
        row["label"] = CONFIRM if lemma == row["guess"].lower() else lemma
    with sheet.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)


def _commonest_lemmas(treebank: Treebank) -> dict[str, str]:
    found: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for form, lemma in zip(treebank.forms, treebank.citation_forms(), strict=True):
        if lemma and any(map(str.isalpha, lemma)):
            found[form.lower()][lemma] += 1
    return {form: lemmas.most_common(1)[0][0] for form, lemmas in found.items()}


def main() -> None:
    parser = make_parser(__doc__)
    parser.add_argument("--hunspell", type=Path, default=Path("/usr/share/hunspell"))
    options = parser.parse_args()
    dictionary = [options.hunspell / f"gl_ES.{kind}" for kind in ("dic", "aff")]
    if not all(map(Path.is_file, dictionary)):
        raise SystemExit(f"This needs gl_ES.dic and gl_ES.aff in {options.hunspell}: hunspell-gl.")
    treebank = open_datasets(options).load_treebank(TREEBANK)
    first, second = split_treebank(treebank)

    def row(step: str, label: Label) -> list[object]:
        scores = on_tokens(label, second, LANG, only_known=True)
        return [step, f"{scores['accuracy']:.1f}", scores["error"]]

    rows, start = [row("Words as they are", str.lower)], Path.cwd()
    with tempfile.TemporaryDirectory() as folder:
        for file in dictionary:
            shutil.copy(file, folder)
        Path(folder, "corpus.txt").write_text(" ".join(treebank.forms), "utf-8")
        os.chdir(folder)
        try:
            rows += [row(*step) for step in follow(_commonest_lemmas(first))]
        finally:
            os.chdir(start)
    print(format_markdown_table(["After", "Lemma accuracy", "Cluster error"], rows), end="")


if __name__ == "__main__":
    main()

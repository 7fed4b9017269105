"""The data directory. `datasets.tsv` lists its files with their origins and checksums."""

import argparse
import csv
import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

lazy from wordfreq import available_languages

from spacy_unsuplemma.evaluation.treebank import Treebank, read_treebank
from spacy_unsuplemma.io.reading import open_bytes
from spacy_unsuplemma.store.installed import (
    find_pipeline_directory,
    find_wordfreq_file,
    get_wordfreq_code,
)
from spacy_unsuplemma.text.languages import get_spacy_code

# The version of each pipeline is VERSION unless OTHER_VERSIONS has its language.
VERSION, OTHER_VERSIONS = "3.8.0", {"ru": "3.4.0"}
PIPELINES = {
    **{
        lang: f"{lang}_core_news_md"
        for lang in "ca da el es fr it ja ko lt mk nb nl pl pt ro".split()
    },
    **{lang: f"{lang}_core_news_lg" for lang in "de fi hr ru sl sv".split()},
    "en": "en_core_web_lg",
}
with Path(__file__).with_name("datasets.tsv").open(encoding="utf-8") as listing:
    FILES = {row["path"]: row for row in csv.DictReader(listing, delimiter="\t")}
FAMILIES = {row["language"]: row["family"] for row in FILES.values()}


def get_dataset_files(name: str) -> list[dict[str, str]]:
    """Return the rows for a `name` such as `text/la-library`, or each split of `ud-wide/wo_wtb`."""
    return [row for path, row in FILES.items() if path.startswith((f"{name}-ud-", f"{name}."))]


def get_list_code(lang: str) -> str:
    """Return wordfreq's code for `lang`. Languages that share a list share a default table."""
    path = find_wordfreq_file(lang)
    assert path is not None
    return get_wordfreq_code(path.name)


def list_wordfreq_languages() -> list[str]:
    """spaCy has no code for the list that Bosnian, Croatian and Serbian share, so it is `hr`."""
    return sorted("hr" if code == "sh" else get_spacy_code(code) for code in available_languages())


def list_treebanks(directory: str) -> list[str]:
    names = (path.split("-ud-")[0] for path in FILES if path.startswith(f"{directory}/"))
    return list(dict.fromkeys(names))


@dataclass(frozen=True)
class Datasets:
    directory: Path
    pipelines: Path
    work: Path

    def find_file(self, path: str) -> Path | None:
        """Find a file of `datasets.tsv`, which may be compressed with xz."""
        return next(
            (p for end in ("", ".xz") if (p := self.directory / (path + end)).exists()), None
        )

    def get_files(self, name: str) -> list[Path]:
        return [
            _verify_checksum(self.find_file(row["path"]), row["path"])
            for row in get_dataset_files(name)
        ]

    def get_file(self, name: str) -> Path:
        [file] = self.get_files(name)
        return file

    def load_treebank(self, name: str) -> Treebank:
        """Concatenate all the splits of the treebank `name`."""
        parts = [read_treebank(file) for file in self.get_files(name)]
        forms, lemmas, tags = (
            [x for part in parts for x in getattr(part, c)] for c in ("forms", "lemmas", "tags")
        )
        return Treebank(name.split("/")[1], forms, lemmas, tags)

    def find_treebank(self, name: str) -> Path | None:
        """Find a dev split of UD 2.3, whether or not `datasets.tsv` lists it."""
        return self.find_file(f"ud-2.3/{name}-ud-dev.conllu")

    def find_pipeline(self, lang: str) -> Path | None:
        name = PIPELINES.get(lang)
        return (
            find_pipeline_directory(str(self.pipelines / name)) or find_pipeline_directory(name)
            if name
            else None
        )

    def get_pipeline(self, lang: str) -> Path:
        if not (directory := self.find_pipeline(lang)):
            raise SystemExit(f"This needs {PIPELINES[lang]}, installed or in {self.pipelines}.")
        version = OTHER_VERSIONS.get(lang, VERSION)
        if json.loads((directory / "meta.json").read_bytes())["version"] != version:
            raise SystemExit(f"This needs version {version} of {PIPELINES[lang]}.")
        return directory


@cache
def _verify_checksum(file: Path | None, path: str) -> Path:
    remedy = f"It comes from: {FILES[path]['origin']}"
    if file is None:
        raise SystemExit(f"This needs {path} in the data directory. {remedy}")
    with open_bytes(file) as stream:
        content = stream.read()
    if hashlib.md5(content, usedforsecurity=False).hexdigest() != FILES[path]["md5"]:
        raise SystemExit(f"{file} is not the file that pretraining/datasets.tsv lists. {remedy}")
    return file


def make_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--data", type=Path, default=Path("assets"))
    parser.add_argument("--pipelines", type=Path, default=Path("assets/pipelines"))
    parser.add_argument("--work", type=Path, default=Path("training/benchmarks"))
    return parser


def open_datasets(options: argparse.Namespace) -> Datasets:
    options.work.mkdir(parents=True, exist_ok=True)
    return Datasets(options.data, options.pipelines, options.work)


def format_markdown_table(header: list[str], rows: list[list[object]]) -> str:
    def format_row(cells: Sequence[object]) -> str:
        shown = ("" if x is None else f"{x:.2f}" if isinstance(x, float) else str(x) for x in cells)
        return "| " + " | ".join(shown) + " |"

    return (
        "\n".join([format_row(header), "|" + "---|" * len(header), *map(format_row, rows)]) + "\n"
    )

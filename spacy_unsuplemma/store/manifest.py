"""A model's manifest, which distinguishes the files that `train` wrote from a user's own."""

import json
import tempfile
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path
from typing import Any

lazy import spacy

from ..errors import UnsupLemmaError
from ..model.table import COMPONENT, FILE_NAME, Table

# In a model directory: a line with a checksum and a name for each file that `train` wrote.
MANIFEST = "unsuplemma.sums"
CONFIG, META, TABLE = "config.cfg", "meta.json", f"{COMPONENT}/{FILE_NAME}"
# What saving a pipeline writes, less the table. That is never a user's own work, and a damaged
# one is repaired by training again.
SPACY_FILES = (
    CONFIG,
    META,
    "tokenizer",
    "vocab/key2row",
    "vocab/lookups.bin",
    "vocab/strings.json",
    "vocab/vectors",
    "vocab/vectors.cfg",
)
RELEASED_SETTINGS = {"factory", "model", "level", "set_lemma", "overwrite", "scorer"}


def make_manifest_line(file: Path, name: str) -> str:
    return f"{sha256(_read_content(file)).hexdigest()} {name}\n"


def make_manifest_lines(directory: Path) -> list[str]:
    return [make_manifest_line(directory / name, name) for name in _list_existing_files(directory)]


def find_foreign_files(directory: Path) -> list[str]:
    """List the files that saving a model here would replace, and that `train` did not write."""
    if (directory / MANIFEST).is_file():
        recorded = (
            _read_content(directory / MANIFEST).decode(errors="replace").splitlines(keepends=True)
        )
        return [
            n
            for n in _list_existing_files(directory)
            if make_manifest_line(directory / n, n) not in recorded
        ]
    try:
        return _compare_with_release(directory)
    except ValueError, KeyError, TypeError, AttributeError, ImportError:
        # Not the meta.json of a pipeline that the release could have made.
        return [META]


def _compare_with_release(directory: Path) -> list[str]:
    """Release 0.1.0 wrote no manifest, so its models are compared with what it would write."""
    meta = json.loads((directory / META).read_bytes())
    if not meta["description"].startswith("Lemma clusters for "):
        return [META]
    nlp = spacy.blank(meta["lang"])
    nlp.add_pipe(COMPONENT, config={"set_lemma": False})
    config = nlp.config.copy()
    config["training"]["score_weights"]["lemma_cluster_v"] = 1.0
    settings = config["components"][COMPONENT]
    for key in settings.keys() - RELEASED_SETTINGS:
        del settings[key]
    same = {
        META: meta == nlp.meta | _make_release_meta(directory, meta),
        # Versions of spaCy's config library order the sections differently.
        CONFIG: (directory / CONFIG).is_file()
        and _sort_lines((directory / CONFIG).read_text("utf-8").splitlines())
        == _sort_lines(config.to_str().splitlines()),
    }
    with tempfile.TemporaryDirectory() as blank:
        nlp.to_disk(blank, exclude=[COMPONENT])
        return [
            name
            for name in _list_existing_files(directory)
            if not same.get(
                name, _read_content(directory / name) == _read_content(Path(blank, name))
            )
        ]


def _make_release_meta(directory: Path, found: dict[str, Any]) -> dict[str, Any]:
    """What the release added to a blank pipeline's meta. What cannot be known is taken as found."""
    versions = {key: found[key] for key in ("spacy_version", "spacy_git_version")}
    try:
        table = Table.read(directory / TABLE)
    except UnsupLemmaError:
        return versions | {key: found[key] for key in ("name", "description", "license", "sources")}
    sources = [{"name": s["name"], "license": s["licence"]} for s in table.meta["sources"]]
    return versions | {
        "name": f"{table.lang}_unsuplemma" if found["lang"] == "xx" else "unsuplemma",
        "description": f"Lemma clusters for '{table.lang}', table {table.fingerprint}",
        "license": "; ".join(dict.fromkeys(source["license"] for source in sources)),
        "sources": sources,
    }


def _list_existing_files(directory: Path) -> list[str]:
    return [name for name in SPACY_FILES if (directory / name).exists()]


def _read_content(file: Path) -> bytes:
    """Normalize line endings, because a git checkout on Windows is not an edit."""
    return file.read_bytes().replace(b"\r\n", b"\n")


def _sort_lines(lines: Iterable[str]) -> list[str]:
    return sorted(filter(None, lines))

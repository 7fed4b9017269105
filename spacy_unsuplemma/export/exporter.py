"""Writing an export, and the set-up file that a server needs beside it."""

import re
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path

from ..errors import UnsupLemmaError
from ..io.writing import write_text
from ..lemmatizer import Lemmatizer
from ..progress import logger
from . import antconc, opensearch, postgres, solr, spacy_lookup, tsv
from .entries import make_entries
from .target import CHECKSUM_PLACEHOLDER, Target

TARGETS = {
    "antconc": antconc.TARGET,
    "opensearch": opensearch.TARGET,
    "postgres": postgres.TARGET,
    "solr": solr.TARGET,
    "spacy": spacy_lookup.TARGET,
    "tsv": tsv.TARGET,
}


def get_setup_path(format_name: str, path: Path) -> Path | None:
    """A server's set-up goes beside the list at `path`, unless that is a pipe or a device."""
    server = _get_target(format_name).server
    if not server or (path.exists() and not path.is_file()):
        return None
    return Path(f"{path.resolve()}{server.setup_suffix}")


def export_table(
    lemmatizer: Lemmatizer, format_name: str, path: Path, words: Iterable[str] = ()
) -> tuple[int, int]:
    """Return the number of entries written, and the number that the format cannot express."""
    target, setup_path = _get_target(format_name), get_setup_path(format_name, path)
    if setup_path and setup_path.exists() and not _has_valid_checksum(setup_path):
        raise UnsupLemmaError(
            f"The server's set-up would replace {setup_path}, which is not as `export` wrote it. "
            "Choose another --output, or move or delete that file."
        )
    letters, is_case_sensitive = lemmatizer.table.orthography
    if (is_case_sensitive and format_name in ("opensearch", "postgres", "solr")) or (
        letters and format_name == "postgres"
    ):
        option = "--case-sensitive" if is_case_sensitive else f"the letters {' '.join(letters)}"
        raise UnsupLemmaError(
            f"The model has {option}, which {format_name} would not read as it does. Index the "
            "output of `unsuplemma lemmatize` or `Lemmatizer.analyze` instead."
        )
    entries = make_entries(lemmatizer, target, words)
    kept = {word: label for word, label in entries.items() if target.can_express(word, label)}
    write_text(path, target.format_entries(kept))
    if target.server and setup_path:
        list_file = Path(setup_path.stem)
        write_text(
            setup_path, _add_checksum(target.server.format_setup(lemmatizer.table, list_file))
        )
        logger.info(
            f"Wrote the server's set-up to {setup_path}. It expects the list at "
            f"{target.server.get_install_path(list_file)}."
        )
    return len(kept), len(entries) - len(kept)


def _get_target(name: str) -> Target:
    if name not in TARGETS:
        raise UnsupLemmaError(f"There is no format {name!r}. Use {', '.join(TARGETS)}.")
    return TARGETS[name]


def _add_checksum(text: str) -> str:
    checksum = sha256(text.encode()).hexdigest()[:16]
    return text.replace(CHECKSUM_PLACEHOLDER, f"{CHECKSUM_PLACEHOLDER} {checksum}", 1)


def _has_valid_checksum(path: Path) -> bool:
    """The user did not name the set-up file, so only our own unedited output may be replaced."""
    text = path.read_text("utf-8", "replace") if path.is_file() else ""
    original = re.sub(f"{CHECKSUM_PLACEHOLDER} \\w+", CHECKSUM_PLACEHOLDER, text, count=1)
    return original != text and _add_checksum(original) == text

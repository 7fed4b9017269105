"""The scores on a wheel's model card."""

import json
import re
from collections.abc import Sequence
from pathlib import Path

from ..errors import UnsupLemmaError
from ..io.reading import open_text
from ..model.publishing import publishable
from ..model.table import Table
from .published import PUBLISHED
from .report import Result, format_text

UNPRUNED_NOTE = (
    "These scores are of the model before its rare words were left out. This wheel may score lower."
)


def read_metrics(path: Path, table: Table) -> list[Result]:
    """Read the scores on real treebanks from a file that `evaluate --output` wrote.

    They are those of the table as its wheel holds it, or else those of the whole table.
    """
    with open_text(path) as file:
        text = file.read()
    fingerprints = [publishable(table).fingerprint, table.fingerprint]
    try:
        found = json.loads(text)
        of_wheel, of_model = ([r for r in found if r["fingerprint"] == f] for f in fingerprints)
        results = of_wheel or of_model
    except ValueError, KeyError, TypeError:
        results = []
    if not results:
        raise UnsupLemmaError(
            f"{path} holds no scores of this model. Write it with `unsuplemma evaluate --output`."
        )
    return [result for result in results if not result["model_labelled_sample"]]


def format_card_scores(table: Table, results: Sequence[Result]) -> str:
    """Format `results` as Markdown, without the names of a user's files."""
    if not results:
        return ""
    names = enumerate(dict.fromkeys(result["treebank"] for result in results), 1)
    shown = {name: _get_public_name(name, table) or f"treebank {n}" for n, name in names}
    text = format_text([result | {"treebank": shown[result["treebank"]]} for result in results])
    scores = "\n".join(f"    {line}".rstrip() for line in text.splitlines())
    fingerprint = publishable(table).fingerprint
    is_of_wheel = all(result["fingerprint"] == fingerprint for result in results)
    return scores if is_of_wheel else f"{UNPRUNED_NOTE}\n\n{scores}"


def _get_public_name(name: str, table: Table) -> str | None:
    """Return the name of a treebank of Universal Dependencies, or None for any other file."""
    name = name.rpartition("/")[2]
    is_known = name in PUBLISHED or name in table.meta.get("scorer_treebanks", [])
    return name if is_known or re.fullmatch(r"[a-z]{2,3}_\w+-ud-(train|test)", name) else None

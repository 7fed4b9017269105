"""A table's metadata as text."""

from typing import Any

from .table import Table


def describe_table(table: Table) -> dict[str, str]:
    """Return the facts that the summary and the model card share."""
    meta = table.meta
    facts = {
        "Language": table.lang,
        "Fingerprint": table.fingerprint,
        "Method": meta["method"] + (f", taught by {table.taught_by}" if table.lessons else ""),
        "Settings": ", ".join(f"{name} {value}" for name, value in meta["settings"].items()),
        "Sources": "; ".join(map(_describe_source, meta["sources"])),
        "Size": f"{len(table.forms):,} forms, {len(set(table.lemmas)):,} lemmas, "
        f"{len(set(table.families)):,} families",
    }
    if letters := table.orthography.letters:
        facts["Letters"] = " ".join(letters)
    if table.orthography.is_case_sensitive:
        facts["Case"] = "distinguishes words"
    if table.overrides:
        facts["Overrides"] = str(len(table.overrides))
    return facts


def _describe_source(source: dict[str, Any]) -> str:
    kind = f"{source['count']:,} {source['kind']}" if "count" in source else source["kind"]
    licence, fingerprint = source["licence"], source["fingerprint"]
    return f"{source['name']} ({kind}, licence {licence}, fingerprint {fingerprint})"

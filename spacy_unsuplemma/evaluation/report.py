"""Scores as text, as a chart and as a self-contained page."""

from collections.abc import Sequence
from io import StringIO
from math import ceil
from typing import Any

from jinja2 import Environment, PackageLoader
lazy from rich import box
lazy from rich.console import Console
lazy from rich.table import Table

from ..text.terminal import visible

Result = dict[str, Any]
PEERS = {"snowball": "Snowball", "simplemma": "simplemma"}

SAMPLE_NOTE = (
    "{} is a small model-labelled sample, not Universal Dependencies, and its figures only show "
    "that everything runs. For the real treebanks, run `spacy project assets`."
)
SEEN_NOTE = (
    "The scorer was fitted on this language, among others, so these figures may be too good. "
    "docs/accuracy.md has them from a fit that left it out."
)
OWN_EXAMPLES_NOTE = (
    "{} is the very file that taught this model, so these figures say nothing about other text. "
    "Score it on a file that was not among its --examples."
)


def _cell(value: object) -> str:
    return "-" if value is None else f"{value:.2f}" if isinstance(value, float) else str(value)


def tables(results: Sequence[Result]) -> dict[str, list[list[str]]]:
    """Each table's rows, with its header first."""
    paper = ["tokens", "baseline", "error", "oracle", "error_reduction", "published"]
    measures = ["error", "homogeneity", "completeness", "content_error", "lemma_accuracy"]
    first: list[list[Any]] = [
        [
            "treebank",
            "method",
            "tokens",
            "baseline",
            "ours",
            "oracle",
            "error reduction",
            "published",
        ]
    ]
    second: list[list[Any]] = [
        ["treebank", "system", *measures[:3], "NOUN/VERB/ADJ error", "lemma accuracy", "unknown"]
    ]
    for r in results:
        first.append([r["treebank"], r["method"], *(r[column] for column in paper)])
        second.append([r["treebank"], r["method"], *(r[m] for m in measures), r["unknown_rate"]])
        if r is next(x for x in reversed(results) if x["treebank"] == r["treebank"]):
            for key, name in {"form": "words as they are", **PEERS}.items():
                if key in r:
                    second.append([r["treebank"], name, *(r[key][m] for m in measures), None])
    titled = {"Error, 100 · (1 − V-measure)": first, "In detail, in percent": second}
    return {title: [list(map(_cell, row)) for row in rows] for title, rows in titled.items()}


def notes(results: Sequence[Result]) -> list[str]:
    found = []
    for r in results:
        if r["model_labelled_sample"]:
            found.append(SAMPLE_NOTE.format(r["treebank"]))
        elif r["scorer_saw_language"]:
            found.append(SEEN_NOTE)
        if taught := r.get("taught"):
            found.append(_taught_note(r["treebank"], taught))
        if cut := r.get("first_morpheme"):
            found.append(
                f"The lemmas of {r['treebank']} list morphemes, so right merges count as errors. "
                f"Against the first morpheme, {r['method']} has an error of {cut['error']:.2f} and "
                f"words as they are {cut['form']:.2f}."
            )
    return list(dict.fromkeys(found))


def _taught_note(treebank: str, taught: dict[str, Any]) -> str:
    if taught["by_this_file"]:
        return OWN_EXAMPLES_NOTE.format(treebank)
    rate = taught["example_rate"]
    seen = f" Of the words in {treebank}, {rate:.0f}% have a form that was an example."
    return f"This model was taught by {taught['by']}.{seen if rate else ''}"


def format_text(results: Sequence[Result], styled: bool = False) -> str:
    """With `styled`, add rules and terminal escape codes."""
    # Wide enough that no figure is ever truncated.
    console = Console(
        file=StringIO(), width=10_000, force_terminal=styled, markup=False, emoji=False
    )
    with console.capture() as capture:
        for title, (header, *rows) in tables(results).items():
            table = Table(box=box.SIMPLE_HEAD if styled else None, pad_edge=False, show_edge=False)
            for index, name in enumerate(header):
                table.add_column(name, justify="left" if index < 2 else "right")
            for row in rows:
                table.add_row(*map(visible, row))
            console.print(title, table, "", highlight=False)
    return (capture.get() + "\n".join(map(visible, notes(results)))).rstrip()


def _render(template: str, results: Sequence[Result], **more: Any) -> str:
    rows: dict[str, dict[str, float]] = {}
    for r in results:
        points = {
            "baseline": r["baseline"],
            "published": r["published"],
            **{key: r[key]["error"] for key in PEERS if key in r},
            "rerun" if r["treebank"] in rows else "ours": r["error"],
        }
        rows.setdefault(r["treebank"], {}).update(
            {k: x for k, x in points.items() if x is not None}
        )
    top = ceil(max(x for points in rows.values() for x in points.values()) + 0.01)
    loader = PackageLoader("spacy_unsuplemma", "evaluation")
    environment = Environment(loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True)
    return environment.get_template(template).render(rows=rows, top=top, results=results, **more)


def format_svg(results: Sequence[Result]) -> str:
    return _render("chart.svg.jinja", results) + "\n"


def format_html(results: Sequence[Result]) -> str:
    return _render("report.html.jinja", results, tables=tables(results), notes=notes(results))

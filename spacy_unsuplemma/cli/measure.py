"""Commands that score a model."""

import json
import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ..errors import UnsupLemmaError
from ..lemmatizer import Lemmatizer
from ..text.languages import parse_language
from .options import Encoding, Level, Model, OverridesFile
lazy from ..evaluation.report import format_html, format_text
lazy from ..evaluation.scores import score
lazy from ..evaluation.treebank import read_treebanks
lazy from ..io.overlap import check_no_overlap
lazy from ..io.writing import write_text
lazy from ..store.model_files import list_model_files, list_vector_files
lazy from ..training import train
lazy from .project import check_downloads as check


def evaluate(
    model: Model,
    paths: Annotated[list[Path], Argument(help="Files that --examples takes, or directories.")],
    output: Annotated[Path | None, Option("--output", "-o", help="Scores as JSON.")] = None,
    report: Annotated[Path | None, Option(help="Scores and mistakes as an HTML page.")] = None,
    paper_vectors: Annotated[
        str | None, Option(help="Add a row for the paper's method, trained from these vectors.")
    ] = None,
    level: Level = "lemma",
    overrides: OverridesFile = None,
    encoding: Encoding = None,
) -> None:
    """Score a model against gold lemmas."""
    reads = [*list_model_files(model), overrides, *paths, *list_vector_files(paper_vectors or None)]
    check_no_overlap(reads, [output, report], prints=True)
    models = [Lemmatizer.load(model, level=level, overrides=overrides)]
    treebanks = read_treebanks(paths, models[0].lang, encoding)
    if paper_vectors and models[0].table.meta["method"] != "paper":
        models.append(train(models[0].lang, vectors=paper_vectors, method="paper"))
    results = [score(each, treebank) for treebank in treebanks for each in models]
    print(format_text(results, styled=sys.stdout.isatty()))
    if output:
        write_text(output, json.dumps(results, indent=2, ensure_ascii=False) + "\n")
    if report:
        write_text(report, format_html(results))


def check_downloads(lang: str, data: Path) -> None:
    """For project.yml: stop if `spacy project assets` left a treebank missing or corrupt."""
    check(Path("project.yml"), data, lang)


def check_treebanks(lang: str, paths: list[Path]) -> None:
    """For project.yml: stop before training if `evaluate` would have nothing to score."""
    code = parse_language(lang)
    try:
        read_treebanks(paths, code)
    except UnsupLemmaError as error:
        raise UnsupLemmaError(
            f"A model for '{lang}' could not be scored, so none was trained. {error} To train "
            "without scoring, use `spacy project run train` with the same variables."
        ) from None

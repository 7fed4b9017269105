"""Commands that make a model."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from ..lemmatizer import Lemmatizer
from ..model.table import Table
from ..progress import logger
from ..version import __version__
from .options import Encoding, Field, InputFormat, Model
lazy from .. import training
lazy from ..evaluation.card import format_card_scores, read_metrics
lazy from ..io.overlap import check_no_overlap
lazy from ..store.model_files import list_model_files
lazy from ..store.wheel import build_wheel
lazy from . import project


def train(
    lang: Annotated[str, Argument(help="A language code, such as cs or quc.")],
    output: Annotated[Path, Option("--output", "-o", help="The model directory to write.")],
    vectors: Annotated[str | None, Option(help="A spaCy pipeline or a vectors file.")] = None,
    text: Annotated[
        list[str] | None,
        Option(help="A file, a directory or - for standard input. May be repeated."),
    ] = None,
    counts: Annotated[str | None, Option(help="A frequency list.")] = None,
    examples: Annotated[
        list[str] | None,
        Option(
            help="Lemmas to learn from: CoNLL-U, rows of form and lemma, UniMorph's tables, "
            "glossed FLEx text, a lexicon or a reviewed sheet. May be repeated."
        ),
    ] = None,
    headwords: Annotated[
        list[str] | None, Option(help="A list of lemmas, a lexicon or a .dic. May be repeated.")
    ] = None,
    letters: Annotated[
        str | None,
        Option(
            help='Digits and marks that are letters, as in "3\'". By default, as the text shows.'
        ),
    ] = None,
    case_sensitive: Annotated[
        bool, Option("--case-sensitive", help="A capital is another letter, not a variant.")
    ] = False,
    method: Annotated[str, Option(help="paradigms or paper.")] = "paradigms",
    threshold: Annotated[float | None, Option(help="From 0 to 1: higher merges more.")] = None,
    vocab_size: Annotated[int | None, Option(help="How many words to keep.")] = None,
    overrides: Annotated[str | None, Option(help="Rows of form and label that always win.")] = None,
    similarity: Annotated[str | None, Option(help="Paper only: jw, cos or jwxcos.")] = None,
    stem_length: Annotated[int | None, Option(help="Paper only: K, the length of a stem.")] = None,
    encoding: Encoding = None,
    input_format: InputFormat = None,
    field: Field = None,
    jobs: Annotated[int, Option(help="Workers for counting text; -1 is all cores.")] = -1,
    from_project: Annotated[bool, Option(hidden=True)] = False,
) -> None:
    """Learn a model from vectors, text or a frequency list. Given none, from wordfreq's list."""
    options: dict[str, Any] = {
        "vectors": vectors,
        "text": text or None,
        "counts": counts,
        "examples": examples or None,
        "headwords": headwords or None,
        "letters": letters,
        "case_sensitive": case_sensitive,
        "overrides": overrides,
        "method": method,
        "threshold": threshold,
        "vocab_size": vocab_size,
        "similarity": similarity,
        "stem_length": stem_length,
        "encoding": encoding,
        "input_format": input_format,
        "field": field,
        "jobs": jobs,
    }
    if from_project:
        lemmatizer = project.train_if_needed(lang, output, options)
    else:
        lemmatizer = training.train(lang, output, **options)
    log_saved_model(output, lemmatizer.table)


def log_saved_model(output: Path, table: Table) -> None:
    logger.info(
        f"{output}: {len(table.forms):,} forms in {len(set(table.lemmas)):,} clusters, "
        f"fingerprint {table.fingerprint}"
    )


def package(
    model: Model,
    output: Annotated[Path, Option("--output", "-o", help="The directory for the wheel.")],
    metrics: Annotated[Path | None, Option(help="Scores for the card, from evaluate.")] = None,
    version: Annotated[str, Option(help="The wheel's version.")] = __version__,
) -> None:
    """Build a wheel that pip installs, with a model card."""
    check_no_overlap([*list_model_files(model), metrics], [output])
    table = Lemmatizer.load(model).table
    scores = format_card_scores(table, read_metrics(metrics, table)) if metrics else ""
    print(build_wheel(table, output, scores, version))

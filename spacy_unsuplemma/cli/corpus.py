"""Commands that search or count a corpus by lemma."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from ..io.overlap import check_no_overlap
from ..io.reading import STDIN
from ..lemmatizer import Lemmatizer
from ..progress import logger, reserve_terminal_for_output
from ..store.model_files import list_model_files
from .options import Encoding, Field, InputFormat, Level, Model, OverridesFile, Texts
lazy from ..corpus.concordance import Concordance, Hit, sample_hits, sort_hits
lazy from ..corpus.frequencies import Frequencies
lazy from ..corpus.workers import count_workers
lazy from ..formats.documents import find_documents, format_documents
lazy from ..formats.sheets import write_rows

Sheet = Annotated[
    Path | None,
    Option(
        "--output",
        "-o",
        dir_okay=False,
        help="A .csv, .tsv or .xlsx file to write. Standard output by default.",
    ),
]


def frequencies(
    model: Model,
    files: Texts = None,
    output: Sheet = None,
    level: Level = "lemma",
    overrides: OverridesFile = None,
    encoding: Encoding = None,
    input_format: InputFormat = None,
    field: Field = None,
    jobs: Annotated[int, Option(help="Worker processes; -1 is all cores.")] = 1,
) -> None:
    """List a text's lemmas with their counts and forms."""
    paths = files or [STDIN]
    check_no_overlap([*list_model_files(model), overrides, *paths], [output])
    found = find_documents(paths, input_format, encoding, field, seen=set())
    counted = Frequencies(Lemmatizer.load(model, level=level, overrides=overrides))
    write_rows(counted.make_rows(found, count_workers(jobs, found)), output)
    sys.stdout.flush()
    logger.info(f"Words: {counted.word_count:,}. Lemmas: {counted.lemma_count:,}.")


def concordance(
    model: Model,
    word: Annotated[str, Argument(help="Any form of the word.")],
    files: Texts = None,
    width: Annotated[int, Option(min=0, max=10_000, help="Columns of context on each side.")] = 30,
    lemma: Annotated[bool, Option("--lemma", help="WORD is a label, and not a form.")] = False,
    sort: Annotated[Literal["left", "right"] | None, Option(help="Sort by that context.")] = None,
    sample: Annotated[int | None, Option(min=1, help="Show this many random uses.")] = None,
    output: Sheet = None,
    level: Level = "lemma",
    overrides: OverridesFile = None,
    encoding: Encoding = None,
    input_format: InputFormat = None,
    field: Field = None,
) -> None:
    """Print every use of any form of a word, in context, with its file and line."""
    paths = files or [STDIN]
    check_no_overlap([*list_model_files(model), overrides, *paths], [output])
    found = find_documents(paths, input_format, encoding, field, seen=set())
    search = Concordance(
        Lemmatizer.load(model, level=level, overrides=overrides), word, width, lemma
    )
    hits: Iterable[Hit] = search.find_hits(found)
    hits = sample_hits(hits, sample) if sample else hits
    hits = sort_hits(hits, sort) if sort else hits
    if output:
        write_rows(search.make_rows(hits), output)
    else:
        reserve_terminal_for_output()
        sys.stdout.writelines(search.format_lines(hits, found))
        sys.stdout.flush()
    if search.hit_count:
        logger.info(f"Uses: {search.hit_count:,}. Label: {search.label!r}.")
    else:
        logger.info(search.describe_no_hits(format_documents(found)))

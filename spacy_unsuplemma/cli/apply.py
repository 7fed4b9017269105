"""Commands that use a model."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ..io.overlap import check_no_overlap
from ..io.reading import STDIN
from ..lemmatizer import Lemmatizer
from ..progress import logger, reserve_terminal_for_output
from ..store.model_files import list_model_files
from .options import Encoding, Field, InputFormat, Level, Model, OutputFile, OverridesFile, Texts
lazy from ..corpus.lemmatize import label_documents
lazy from ..corpus.words import read_words
lazy from ..corpus.workers import count_workers
lazy from ..export.exporter import export_table, get_setup_path
lazy from ..formats.documents import find_documents
lazy from ..formats.label_checks import CONFIRM
lazy from ..review.inspect import explain_word, list_changes, summarize_table
lazy from ..review.questions import write_review


def lemmatize(
    model: Model,
    files: Texts = None,
    format: Annotated[str | None, Option(help="text, tsv, jsonl, conllu, vrt or xml.")] = None,
    level: Level = "lemma",
    overrides: OverridesFile = None,
    encoding: Encoding = None,
    input_format: InputFormat = None,
    field: Field = None,
    jobs: Annotated[
        int | None, Option(help="Worker processes; -1 is all cores. Large files get up to 8.")
    ] = None,
    overwrite: Annotated[
        bool, Option("--overwrite", help="Replace the lemmas that CoNLL-U or XML already has.")
    ] = False,
) -> None:
    """Label text, and write it to standard output."""
    paths = files or [STDIN]
    check_no_overlap([*list_model_files(model), overrides, *paths])
    found = find_documents(paths, input_format, encoding, field)
    worker_count = count_workers(jobs, found)
    has_pipe = not all(document.path.is_file() for document in found)
    reserve_terminal_for_output()
    for text in label_documents(
        Lemmatizer.load(model, level=level, overrides=overrides),
        found,
        format,
        worker_count,
        overwrite,
    ):
        sys.stdout.write(text)
        if has_pipe:
            sys.stdout.flush()


def inspect(
    model: Model,
    words: Annotated[list[str] | None, Argument(help="Without words, sum up the model.")] = None,
    level: Level = "lemma",
    overrides: OverridesFile = None,
    changes: Annotated[
        bool, Option("--changes", help="List the other forms whose labels the overrides changed.")
    ] = False,
) -> None:
    """Show a word's cluster and the reasons for it."""
    check_no_overlap([*list_model_files(model), overrides])
    lemmatizer = Lemmatizer.load(model, level=level, overrides=overrides)
    parts = [explain_word(lemmatizer, word) for word in words or []]
    if changes or not parts:
        parts.append((list_changes if changes else summarize_table)(lemmatizer.table))
    print("\n\n".join("\n".join(lines) for lines in parts))


def review(
    model: Model,
    output: Annotated[
        Path,
        Option("--output", "-o", help="A .csv, .tsv or .xlsx file to write, or a sheet to add to."),
    ],
    top: Annotated[int, Option(min=1, help="How many forms.")] = 200,
    text: Annotated[
        list[Path] | None,
        Option(
            help="A file or directory in which to find a sentence for each form. May be repeated."
        ),
    ] = None,
    encoding: Encoding = None,
    input_format: InputFormat = None,
    field: Field = None,
    overrides: OverridesFile = None,
) -> None:
    """Write the forms most worth checking, to answer and give to `train --examples`."""
    check_no_overlap([*list_model_files(model), overrides, *(text or [])], [output])
    found = find_documents(text or [], input_format, encoding, field)
    written = write_review(Lemmatizer.load(model, overrides=overrides).table, top, output, found)
    logger.info(
        f"Wrote {written:,} new forms to {output}. In the label column, type the lemma, or "
        f"{CONFIRM!r} where the guess is right. Then train with it as --examples, beside any "
        "earlier sheets."
    )


def export(
    model: Model,
    output: OutputFile,
    format: Annotated[str, Option(help="antconc, opensearch, postgres, solr, spacy or tsv.")],
    words: Annotated[Path | None, Option(help="A word list or text with your own words.")] = None,
    level: Level = "lemma",
    overrides: OverridesFile = None,
    encoding: Encoding = None,
    input_format: InputFormat = None,
    field: Field = None,
) -> None:
    """Write the table for a search engine or another program."""
    check_no_overlap(
        [*list_model_files(model), overrides, words], [output, get_setup_path(format, output)]
    )
    lemmatizer = Lemmatizer.load(model, level=level, overrides=overrides)
    own = read_words(words, lemmatizer.tokenizer, input_format, encoding, field) if words else []
    written, skipped = export_table(lemmatizer, format, output, own)
    logger.info(
        f"Wrote {written:,} entries of table {lemmatizer.fingerprint} to {output}. "
        f"Skipped {skipped:,} that {format} cannot express."
    )

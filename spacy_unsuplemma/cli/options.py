"""Arguments that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

Model = Annotated[
    str, Argument(help="A model directory, an installed model's name or a language code.")
]
Texts = Annotated[
    list[Path] | None, Argument(help="Files or directories. Standard input by default.")
]
Level = Annotated[str, Option(help="lemma, or family to join derived words too.")]
OverridesFile = Annotated[
    Path | None, Option("--overrides", help="A file of forms and the labels that they must have.")
]
Encoding = Annotated[
    str | None,
    Option(help="That of the files to read. UTF-8 by default, or what XML or HTML declares."),
]
InputFormat = Annotated[
    str | None,
    Option(
        help="text, jsonl, csv, conllu, xml, html, flextext, eaf or toolbox: for standard input, "
        "and for files whose extension names no format."
    ),
]
Field = Annotated[
    str | None, Option(help="The JSON field, CSV column or interlinear tier that holds the text.")
]
OutputFile = Annotated[Path, Option("--output", "-o", help="The file to write.")]
Verbose = Annotated[bool, Option("--verbose", "-v", help="Log each file and step, with the time.")]
Quiet = Annotated[bool, Option("--quiet", "-q", help="Show only warnings and errors.")]

"""From a model's name, or from nothing but a language, to a table."""

import os
import sys
from pathlib import Path
from typing import NoReturn

from ..errors import UnsupLemmaError
from ..model.table import COMPONENT, FILE_NAME, Table
from ..text.languages import is_language_code, is_same_language, parse_language
from .defaults import find_default_file, load_default_table
from .installed import find_pipeline_directory, list_model_packages
lazy from ..progress import logger


def load_table(model: str | os.PathLike[str]) -> Table:
    """`model` is a directory, an installed package's name or a language code."""
    name = os.fspath(model)
    is_code = isinstance(model, str) and is_language_code(name)
    # A directory of texts named `cs`, or a package named `py`, is not what a code means.
    directory = Path(name) if is_code else find_pipeline_directory(name)
    if name and directory and (file := _table_file(directory)):
        return Table.read(file)
    if is_code and not (Path(name) / COMPONENT).is_dir():
        lang = parse_language(name)
        return find_language_table(lang) or raise_no_model_error(lang)
    if directory:
        raise UnsupLemmaError(
            f"{name} holds no {COMPONENT}/{FILE_NAME}, so it is not a model or is damaged. "
            "Give the directory that `unsuplemma train` wrote, or train again."
        )
    raise UnsupLemmaError(
        f"{name} is not a model directory, an installed model or a language code. Check the name, "
        "or make a model with `unsuplemma train`."
    )


def _table_file(directory: Path) -> Path | None:
    """The table in a pipeline, under whatever name its component has."""
    if (directory / COMPONENT / FILE_NAME).is_file():
        return directory / COMPONENT / FILE_NAME
    is_pipeline = (directory / "config.cfg").is_file()
    return min(directory.glob(f"*/{FILE_NAME}"), default=None) if is_pipeline else None


def find_language_table(lang: str) -> Table | None:
    """Return the table of the installed model package for `lang`, or else its default table."""
    # A package is named by its table's language, so another language's damage is not an error.
    packages = [(path.parent.name.split("_")[-2], path) for path in list_model_packages()]
    # Serbian's own model comes before Croatian's.
    for package_lang, directory in sorted(packages, key=lambda package: package[0] != lang):
        if is_same_language(package_lang, lang) or not is_language_code(package_lang):
            table = load_table(directory)
            if is_same_language(table.lang, lang):
                name = f"the installed package {directory.parent.name}"
                if find_default_file(lang):
                    logger.warning(f"Using {name} in place of the default table for '{lang}'")
                return log_table(name, table)
    if find_default_file(lang):
        return log_table("the default table", load_default_table(lang))
    return None


def log_table(name: str, table: Table) -> Table:
    # No handler can exist before `logging` is imported, and importing it would slow start-up.
    if "logging" in sys.modules:
        logger.info(f"Using {name} for '{table.lang}', fingerprint {table.fingerprint}")
    return table


def raise_no_model_error(lang: str) -> NoReturn:
    raise UnsupLemmaError(
        f"There is no model for '{lang}', and wordfreq has no list for it. Train one from text:\n"
        f"  unsuplemma train {lang} --text CORPUS.txt --output {lang}_model\n"
        f"and give that directory as the model."
    )

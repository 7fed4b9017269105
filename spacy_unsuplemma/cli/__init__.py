"""The `unsuplemma` command. The subcommands' imports are lazy, so that all start fast."""

import inspect
import logging
import os
import sys
from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any

import typer

from ..errors import UnsupLemmaError
from ..progress import TerminalHandler, logger
from ..version import __version__
from . import annotate, apply, build, corpus, measure
from .options import Quiet, Verbose

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


def print_version(is_requested: bool) -> None:
    if is_requested:
        print(f"unsuplemma {__version__}")
        raise typer.Exit


@app.callback(help="A lemmatizer for languages that have no labelled data.")
def set_verbosity(
    verbose: Verbose = False,
    quiet: Quiet = False,
    version: Annotated[
        bool, typer.Option("--version", callback=print_version, help="Show the version and exit.")
    ] = False,
) -> None:
    if verbose and quiet:
        raise UnsupLemmaError("--verbose and --quiet contradict each other. Give one of them.")
    if verbose or quiet:
        logger.setLevel(logging.DEBUG if verbose else logging.WARNING)
    for handler in logger.handlers if verbose else ():
        handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s"))


def add_verbosity_options(command: Callable[..., None]) -> Callable[..., None]:
    """Let --verbose and --quiet also follow the command's name."""

    @wraps(command)
    def run_command(verbose: bool, quiet: bool, **options: Any) -> None:
        set_verbosity(verbose, quiet)
        command(**options)

    parameters = list(inspect.signature(command).parameters.values())
    verbosity = list(inspect.signature(set_verbosity).parameters.values())[:2]
    parameters += [parameter.replace(kind=parameter.KEYWORD_ONLY) for parameter in verbosity]
    run_command.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    return run_command


for command in (
    build.train,
    apply.lemmatize,
    corpus.frequencies,
    corpus.concordance,
    measure.evaluate,
    apply.inspect,
    apply.review,
    annotate.annotate,
    apply.export,
    build.package,
):
    app.command()(add_verbosity_options(command))
app.command(hidden=True)(measure.check_downloads)
app.command(hidden=True)(measure.check_treebanks)


def main() -> None:
    sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="")  # type: ignore[union-attr]
    logger.addHandler(TerminalHandler())
    logger.setLevel(logging.INFO)
    exit_on_error(lambda: app(prog_name="unsuplemma"))


def exit_on_error(work: Callable[[], object]) -> None:
    """What a user can put right ends in a message, not a traceback."""
    try:
        try:
            work()
        finally:
            sys.stdout.flush()
    except UnsupLemmaError as error:
        sys.exit(f"Error: {error}")
    except MemoryError:
        sys.exit("Error: out of memory. Lower --vocab-size, or use a larger machine.")
    except OSError as error:
        # What is still buffered cannot be written either.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1 if isinstance(error, BrokenPipeError) else f"Error: {error}")

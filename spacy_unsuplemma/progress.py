"""Log messages and progress bars. The command line enables both; a library user has `logging`."""

import logging
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

lazy from rich.console import Console
lazy from rich.progress import (
    BarColumn,
    Progress,
    TaskProgressColumn,
    TextColumn,
    TimeElapsedColumn,
)

logger = logging.getLogger("spacy_unsuplemma")


class TerminalHandler(logging.Handler):
    """Writes log messages to standard error. Its presence on `logger` enables progress bars."""

    display: Progress | None = None
    shows_progress = True

    def emit(self, record: logging.LogRecord) -> None:
        # Rich replaces `sys.stderr` while a bar is displayed, to print above the bar.
        print(self.format(record), file=sys.stderr, flush=True)


def _find_handler() -> TerminalHandler | None:
    return next((h for h in logger.handlers if isinstance(h, TerminalHandler)), None)


def reserve_terminal_for_output() -> None:
    """Disable progress bars if they would overwrite results that stream to the terminal."""
    if handler := _find_handler():
        handler.shows_progress = not sys.stdout.isatty()


@contextmanager
def show_progress(description: str, total: int | None = None) -> Iterator[Callable[[int], None]]:
    """Display a bar during the block, and yield a function that advances it towards `total`."""
    handler = _find_handler()
    is_enabled = handler and handler.shows_progress and logger.isEnabledFor(logging.INFO)
    if handler is None or not is_enabled or not sys.stderr.isatty():
        yield lambda amount: None
        return
    display = handler.display = handler.display or Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TaskProgressColumn(),
        TimeElapsedColumn(),
        console=Console(stderr=True, soft_wrap=True),
        transient=True,
        redirect_stdout=False,
    )
    task = display.add_task(description, total=total)
    display.start()
    try:
        yield lambda amount: display.advance(task, amount)
    finally:
        display.remove_task(task)
        if not display.tasks:
            display.stop()

"""External merge sort."""

import heapq
import os
import pickle
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from itertools import batched
from pathlib import Path
from typing import IO, Any

from .writing import report_write_errors

# While batches are merged, this many items of each are in memory.
BLOCK_SIZE = 500


def sort_batches[Item](
    batches: Iterable[Iterable[Item]], key: Callable[[Item], Any]
) -> Iterator[Item]:
    """Yield all items in a stable order. Each batch but the last is spilled to a temporary file."""
    with ExitStack() as stack:
        file = None
        runs: list[Iterable[Item]] = []
        for batch in batches:
            if runs:
                with report_write_errors(Path(tempfile.gettempdir())):
                    file = file or stack.enter_context(tempfile.TemporaryFile())
                    runs[-1] = _spill_items(runs[-1], file)
            runs.append(sorted(batch, key=key))
        yield from heapq.merge(*runs, key=key)


def _spill_items[Item](items: Iterable[Item], file: IO[bytes]) -> Iterator[Item]:
    """Write `items` to `file` now, and return an iterator that reads them back lazily."""
    offsets = []
    for block in batched(items, BLOCK_SIZE):
        offsets.append(file.seek(0, os.SEEK_END))
        pickle.dump(block, file)
    file.flush()

    def read_items() -> Iterator[Item]:
        for offset in offsets:
            file.seek(offset)
            yield from pickle.load(file)

    return read_items()

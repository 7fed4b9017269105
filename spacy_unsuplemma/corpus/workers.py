"""Running a method over batches in worker processes, with the results in order."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any
lazy from concurrent.futures import Future, ProcessPoolExecutor

from ..errors import UnsupLemmaError
from ..formats.documents import Document

# Starting workers costs more than they save on fewer bytes than this.
MIN_PARALLEL_SIZE = 1 << 22
# One process reads and writes all the text, and cannot supply more workers than this.
MAX_DEFAULT_WORKERS = 8

# Calls a method of the workers' object on each batch.
BatchMap = Callable[[Callable[[Any, Any], Any], Iterable[Any]], Iterator[Any]]

_instance: Any = None  # in a worker process


def count_workers(jobs: int | None, documents: Sequence[Document]) -> int:
    """Without `jobs`, only large files get several. A pipe may need each line answered at once."""
    core_count = os.process_cpu_count() or 1
    if jobs is None:
        paths = [document.path for document in documents]
        is_large = all(path.is_file() for path in paths) and (
            sum(path.stat().st_size for path in paths) >= MIN_PARALLEL_SIZE
        )
        return min(core_count, MAX_DEFAULT_WORKERS) if is_large else 1
    if jobs < 1 and jobs != -1:
        raise UnsupLemmaError(f"--jobs is a number of workers, or -1 for all cores, not {jobs}.")
    return core_count if jobs == -1 else jobs


def batch_by_length[Item](
    items: Iterable[Item], get_length: Callable[[Item], int], limit: int
) -> Iterator[list[Item]]:
    """If `items` raises an error, the items before it are yielded first."""
    batch: list[Item] = []
    length = 0
    try:
        for item in items:
            batch.append(item)
            if (length := length + get_length(item) + 1) >= limit:
                yield batch
                batch, length = [], 0
    except UnsupLemmaError:
        yield batch
        raise
    yield batch


@contextmanager
def start_workers(worker_count: int, factory: Callable[..., Any], *args: Any) -> Iterator[BatchMap]:
    """Each worker keeps one `factory(*args)`, and with it its caches."""
    pool = ProcessPoolExecutor(worker_count, initializer=_create_instance, initargs=(factory, args))

    def map_batches(method: Callable[[Any, Any], Any], batches: Iterable[Any]) -> Iterator[Any]:
        # Bounded, so that memory does not grow with the input.
        pending: deque[Future[Any]] = deque()
        batches = iter(batches)
        while True:
            try:
                pending.append(pool.submit(_call_method, method, next(batches)))
            except (StopIteration, UnsupLemmaError) as error:
                # As with one worker, the results before a read error are delivered.
                yield from (future.result() for future in pending)
                if isinstance(error, StopIteration):
                    return
                raise
            if len(pending) > 2 * worker_count:
                yield pending.popleft().result()

    try:
        yield map_batches
    finally:
        pool.shutdown(cancel_futures=True)


def _create_instance(factory: Callable[..., Any], args: tuple[Any, ...]) -> None:
    global _instance
    _instance = factory(*args)


def _call_method(method: Callable[[Any, Any], Any], batch: Any) -> Any:
    return method(_instance, batch)

"""Checking that a command's outputs do not overlap its inputs."""

import os
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from ..errors import UnsupLemmaError
from .paths import get_file_id, get_input_id, walk_directory
from .reading import STDIN, format_path


def check_no_overlap(
    reads: Iterable[Path | None], writes: Iterable[Path | None] = (), *, prints: bool = False
) -> None:
    """Raise unless each of `writes` is a distinct file outside the files and directories `reads`.

    Standard output and standard error may never be an input. With `prints`, the command's result
    goes to standard output, so none of `writes` may be that file either.
    """
    inputs = {key: path for path in _list_recursively(reads) if (key := get_input_id(path))}
    for name, stream in ("Standard output", sys.stdout), ("Standard error", sys.stderr):
        if (key := get_file_id(stream)) and key in inputs:
            raise UnsupLemmaError(
                f"{name} goes to {format_path(inputs[key])}, which this command reads. Redirect "
                "it to a file outside the command's input."
            )
    outputs: dict[object, object] = {get_file_id(sys.stdout): "standard output"} if prints else {}
    for path in filter(None, writes):
        real_path = Path(os.path.realpath(path))
        for ancestor in (real_path, *real_path.parents):
            if (key := get_file_id(ancestor)) and key in inputs:
                raise UnsupLemmaError(
                    f"Writing {path} would change {format_path(inputs[key])}, which this command "
                    "reads. Choose an output outside the command's input."
                )
        # Several outputs may share a device or a pipe.
        if output := get_file_id(path) if os.path.exists(path) else real_path:
            if output in outputs:
                raise UnsupLemmaError(
                    f"{outputs[output]} and {path} are one file. Give each output its own."
                )
            outputs[output] = path


def _list_recursively(paths: Iterable[Path | None]) -> Iterator[Path]:
    for path in filter(None, paths):
        yield path
        if path != STDIN and path.is_dir():
            for directory, files in walk_directory(path):
                yield from (directory, *files)

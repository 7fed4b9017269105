"""Finding installed packages without importing them."""

import os
import sys
from collections.abc import Iterator
from functools import cache
from importlib.machinery import PathFinder
from pathlib import Path

from ..text.languages import is_same_language

PACKAGE_SUFFIX = "_unsuplemma"


def _find_package_directory(name: str) -> Path | None:
    spec = PathFinder.find_spec(name) if name.isidentifier() else None
    return Path(spec.origin).parent if spec and spec.origin else None


def find_pipeline_directory(name: str) -> Path | None:
    """Return a pipeline's data directory, given that directory or an installed package's name."""
    directory = (
        Path(name) if Path(name).is_dir() else _find_package_directory(name.replace("-", "_"))
    )
    if directory is None or (directory / "config.cfg").is_file():
        return directory
    inner = sorted(directory.glob(f"{directory.name}-*/config.cfg"))
    return inner[-1].parent if inner else directory


def list_model_packages() -> Iterator[Path]:
    """Yield the data directories of the installed models."""
    for entry in sys.path:
        for config in sorted(Path(entry).glob(f"*{PACKAGE_SUFFIX}/*{PACKAGE_SUFFIX}-*/config.cfg")):
            yield config.parent


@cache
def find_wordfreq_file(lang: str) -> Path | None:
    """Find wordfreq's largest list for exactly `lang`. Its own lookup falls back to relatives."""
    if package := _find_package_directory("wordfreq"):
        for name in sorted(os.listdir(package / "data")):  # `large` sorts before `small`
            if name.startswith(("large_", "small_")) and is_same_language(
                get_wordfreq_code(name), lang
            ):
                return package / "data" / name
    return None


def get_wordfreq_code(file_name: str) -> str:
    return file_name.split(".")[0].split("_")[1]

"""The files of a model or a pipeline, excluding a user's own files in its directory."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from ..model.table import FILE_NAME
from .cache import get_cache_directory
from .installed import find_pipeline_directory, list_model_packages
from .manifest import CONFIG, MANIFEST, SPACY_FILES, TABLE

if TYPE_CHECKING:
    from spacy.language import Language


def list_pipeline_files(directory: Path) -> list[Path]:
    """List the paths that `train` writes in `directory`, whether or not they exist."""
    files = {directory / name for name in (*SPACY_FILES, TABLE, MANIFEST)}
    files.update(directory.glob(f"*/{FILE_NAME}"))  # a component may have another name
    return sorted({*files, *(file.parent for file in files)} - {directory})


def list_model_files(model: str) -> list[Path]:
    """List the files that loading `model` may read."""
    directory = find_pipeline_directory(model)
    if directory and (directory / CONFIG).is_file():
        return list_pipeline_files(directory)
    directories = filter(None, [directory, *list_model_packages()])
    cached = get_cache_directory().glob("*-*.bin")
    return [
        *cached,
        *(file for directory in directories for file in list_pipeline_files(directory)),
    ]


def list_vector_files(vectors: str | os.PathLike[str] | Language | None) -> list[Path]:
    """List the files of `vectors`: a file, a pipeline's directory or name, or a loaded pipeline."""
    if not isinstance(vectors, str | os.PathLike):
        return list_pipeline_files(vectors.path) if vectors and vectors.path else []
    directory = find_pipeline_directory(os.fspath(vectors))
    return (
        list_pipeline_files(directory)
        if directory and not os.path.isfile(vectors)
        else [Path(vectors)]
    )

"""The vectors in a spaCy pipeline's directory."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
lazy import srsly
lazy from spacy.strings import get_string_id
lazy from spacy.symbols import IDS as SYMBOLS
lazy from spacy.vectors import Vectors

from ..errors import UnsupLemmaError


@dataclass(frozen=True)
class PipelineVectors:
    meta: dict[str, Any]
    words: Any  # by key
    rows: dict[int, int]  # by key, in the order of the file
    vectors: Any


def read_pipeline_vectors(directory: Path) -> PipelineVectors:
    """Read only the vocab: loading the whole pipeline is slower, and may need a tokenizer."""
    vocab = directory / "vocab"
    try:
        meta = srsly.read_json(directory / "meta.json")
        config = vocab / "vectors.cfg"
        settings = srsly.read_json(config) if config.exists() else {}
        # The matrix is mapped, not read: only some of its rows are needed.
        vectors = Vectors(data=np.load(vocab / "vectors", mmap_mode="r"), **settings)
        strings = srsly.read_json(vocab / "strings.json")
        strings += SYMBOLS  # words such as `case` are built in, and so are not in the file
        words = dict(zip(map(get_string_id, strings), strings, strict=True))
        return PipelineVectors(meta, words, srsly.read_msgpack(vocab / "key2row"), vectors)
    except (OSError, ValueError, EOFError, TypeError) as error:
        raise UnsupLemmaError(
            f"The pipeline {directory} is damaged ({error}). Reinstall it."
        ) from None

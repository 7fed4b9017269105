"""Vectors from a file or a spaCy pipeline, with their words in order of frequency."""

import re
from collections.abc import Callable, Sequence
from itertools import islice, pairwise
from pathlib import Path
from typing import Any

import numpy as np
lazy from spacy.language import Language
lazy from spacy.vectors import Mode
lazy from thinc.api import NumpyOps

from ..errors import UnsupLemmaError
from ..formats.spacy_vectors import PipelineVectors, read_pipeline_vectors
from ..formats.word2vec import check_width, read_vector_file
from ..io.reading import Encoding
from ..model.table import UNKNOWN_LICENCE
from ..store.installed import find_pipeline_directory
from ..text.languages import check_language
from ..text.normalize import Normalizer
from .vocabulary import Array, Source, zipf_counts

# Gives words by falling frequency, or nothing. Called only if the vectors lack keys or order.
Ranking = Callable[[], Sequence[str]]

ORDER_SAMPLE = 2000


def read_vectors(
    source: str | Path | Language, lang: str, size: int, encoding: Encoding, ranking: Ranking
) -> Source:
    if not isinstance(source, str | Path):
        vocab = source.vocab
        pipeline = PipelineVectors(source.meta, vocab.strings, vocab.vectors.key2row, vocab.vectors)
        return _from_pipeline(pipeline, lang, size, ranking)
    path = Path(source)
    if path.exists() and not path.is_dir():
        return _from_file(path, lang, size, encoding, ranking)
    directory = find_pipeline_directory(str(path))
    if directory is None or not (directory / "vocab").is_dir():
        raise UnsupLemmaError(
            f"{path} is neither a vectors file nor a spaCy pipeline. Check the path, or download "
            "it: `spacy download NAME` for a pipeline, `spacy project assets --extra` for fastText."
        )
    return _from_pipeline(read_pipeline_vectors(directory), lang, size, ranking)


def _licence(meta: dict[str, Any]) -> str:
    """The vectors' own, where the pipeline lists them apart. Its own comes from its treebanks."""
    listed = [
        source["license"]
        for source in meta.get("sources") or []
        if isinstance(source, dict)
        and source.get("license")
        and re.search("vectors|embedding", str(source.get("name")), re.IGNORECASE)
    ]
    return "; ".join(dict.fromkeys(listed)) or meta.get("license") or UNKNOWN_LICENCE


def _on_cpu(data: Any) -> Array:
    return data if isinstance(data, np.ndarray) else NumpyOps().asarray(data)


def _is_alphabetical(words: Sequence[str]) -> bool:
    rising = sum(a.lower() <= b.lower() for a, b in pairwise(words[:ORDER_SAMPLE]))
    return len(words) >= 100 and rising > 0.9 * min(len(words), ORDER_SAMPLE)


def _ranked(ranking: Ranking, name: object, lack: str) -> Sequence[str]:
    words = ranking()
    if not words:
        raise UnsupLemmaError(
            f"The vectors of {name} have no {lack}, and wordfreq has no list for this language. "
            "Add a frequency list with --counts, or raw text with --text."
        )
    return words


def _rank_of(ranking: Ranking, name: object, lang: str) -> Callable[[str], int | None]:
    normalize = Normalizer(lang)
    ranks: dict[str, int] = {}
    for rank, word in enumerate(_ranked(ranking, name, "order of frequency")):
        ranks.setdefault(normalize(word), rank)
    ranks.pop("", None)
    return lambda word: ranks.get(normalize(word))


def _by_rank(words: Sequence[str], rank_of: Callable[[str], int | None], size: int) -> list[int]:
    ranked = ((rank_of(word), word != word.lower(), i) for i, word in enumerate(words))
    return [i for *_, i in sorted(entry for entry in ranked if entry[0] is not None)[:size]]


def _from_file(path: Path, lang: str, size: int, encoding: Encoding, ranking: Ranking) -> Source:
    words, vectors = read_vector_file(path, encoding, size)
    rows = list(range(len(words)))
    if unordered := _is_alphabetical(words):
        rank_of = _rank_of(ranking, path, lang)
        if len(words) == size:  # the frequent words may lie anywhere in the file
            words, vectors = read_vector_file(
                path, encoding, 4 * size, lambda word: rank_of(word) is not None
            )
        rows = _by_rank(words, rank_of, size)
    words = [words[row] for row in rows]
    counts = zipf_counts(len(words))
    return Source(
        "vectors",
        "a vectors file",
        UNKNOWN_LICENCE,
        words,
        counts,
        vectors,
        np.array(rows, int),
        ordered_by_counts=unordered,
    )


def _from_pipeline(pipeline: PipelineVectors, lang: str, size: int, ranking: Ranking) -> Source:
    meta, vectors = pipeline.meta, pipeline.vectors
    name = f"{meta['lang']}_{meta['name']} {meta['version']}"
    check_language(f"The pipeline {name}", meta["lang"], lang)
    if 0 in vectors.shape:
        raise UnsupLemmaError(
            f"The pipeline {name} has no vectors. Use an md or lg pipeline or a vectors file, or "
            "train from --text or --counts."
        )
    check_width(name, vectors.shape[1])
    borrowed: Array | None = None
    if unordered := vectors.mode == Mode.floret:
        words = list(_ranked(ranking, name, "list of words")[:size])
        # A batch takes memory for every n-gram of every word.
        starts = range(0, len(words), 200)
        data = np.concatenate([_on_cpu(vectors.get_batch(words[i : i + 200])) for i in starts])
        rows = np.arange(len(words))
    else:
        data = _on_cpu(vectors.data)
        entries = (
            (pipeline.words[key], row)
            for key, row in pipeline.rows.items()
            if key in pipeline.words
        )
        found = dict(islice(entries, size))
        words = list(found)
        if unordered := _is_alphabetical(words):
            found.update(entries)
            words = list(found)
            words = [words[i] for i in _by_rank(words, _rank_of(ranking, name, lang), size)]
        rows = np.array([found[word] for word in words], int)
        # The first key of a row owns it.
        borrowed = np.ones(len(words), bool)
        borrowed[np.unique(rows, return_index=True)[1]] = False
    return Source(
        "vectors",
        name,
        _licence(meta),
        words,
        zipf_counts(len(words)),
        data,
        rows,
        borrowed,
        ordered_by_counts=unordered,
    )

"""Vectors for any language, from the input embeddings of multilingual language models."""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
lazy from huggingface_hub import hf_hub_download
lazy from safetensors import safe_open

from spacy_unsuplemma.induction.arrays import unit_rows
from spacy_unsuplemma.sources.vocabulary import Array, Source

MODEL = "FacebookAI/xlm-roberta-base"
# Each one's revision, and the name of its embeddings. The second has the first one's tokens.
MODELS = {
    MODEL: ("e73636d4f797dec63c3081bb6ed5c7b0bb3f2089", "roberta.embeddings.word_embeddings"),
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2": (
        "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
        "embeddings.word_embeddings",
    ),
}
# The tokenizer marks the start of a word with this.
WORD_START = "▁"
# Only common words are one token, and they vary along no more directions than this.
WORDS = 40_000
WIDTH = 256


def _download_file(model: str, file: str) -> str:
    return hf_hub_download(model, file, revision=MODELS[model][0])


@cache
def _load_tokens() -> dict[str, int]:
    tokenizer = json.loads(Path(_download_file(MODEL, "tokenizer.json")).read_bytes())
    return {token: row for row, (token, _) in enumerate(tokenizer["model"]["vocab"])}


@cache
def _load_matrix(model: str) -> Array:
    with safe_open(_download_file(model, "model.safetensors"), "np") as file:
        return file.get_tensor(f"{MODELS[model][1]}.weight")


def _find_single_tokens(words: Sequence[str]) -> tuple[Array, Array]:
    """Return the indices of the `words` that are a single token, and their token ids."""
    token = _load_tokens().get
    found = np.array(
        [token(WORD_START + w) or token(WORD_START + w.capitalize(), 0) for w in words]
    )
    return np.flatnonzero(found), found[found > 0]


def load_embeddings(wordlist: Source) -> Source:
    """Load vectors for the single-token words of `wordlist`. They add no words and no counts."""
    indices, tokens = _find_single_tokens(wordlist.words[:WORDS])
    words, vectors = [wordlist.words[index] for index in indices], _load_matrix(MODEL)[tokens]
    vectors = vectors @ np.linalg.eigh(np.cov(vectors.T))[1][:, -WIDTH:].astype(np.float32)
    return Source(
        "vectors", MODEL, "MIT", words, np.zeros(len(words)), vectors, np.arange(len(words))
    )


def load_shared_vectors(words: Sequence[str]) -> tuple[Array, Array]:
    """Return the indices of one language's single-token `words`, and their vectors in both models.

    Without their mean, which shows the language, they are comparable across languages.
    """
    indices, tokens = _find_single_tokens(words)
    parts = [unit_rows(_load_matrix(model)[tokens]) for model in MODELS]
    parts = [unit_rows(part - part.sum(axis=0) / max(len(part), 1)) for part in parts]
    return indices, unit_rows(np.hstack(parts))

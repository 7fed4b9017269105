"""The paper's measures of how alike two forms look."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import process
from rapidfuzz.distance import Jaro, Prefix
from unidecode import unidecode

from ..text.normalize import has_number

_DROP_VOWELS = str.maketrans("", "", "aeiouy")


def simplify(form: str) -> str:
    """`ženami` as `znm`."""
    # Unidecode may return capitals, spaces or nothing. The paper's figures rest on keeping them.
    letters = unidecode(form)
    return letters[:1] + letters[1:].translate(_DROP_VOWELS)


@dataclass(frozen=True)
class Block:
    """Forms whose simplified forms begin alike, most frequent first."""

    rows: list[int]
    forms: list[str]
    simplified: list[str]


def blocks_of(forms: Sequence[str], stem_length: int) -> dict[str, Block]:
    """Forms with a number stand alone, and so are in no block."""
    blocks: dict[str, Block] = {}
    for row, form in enumerate(forms):
        if not has_number(form):
            simplified = simplify(form)
            stem = simplified[:stem_length]
            block = blocks.get(stem) or blocks.setdefault(stem, Block([], [], []))
            block.rows.append(row)
            block.forms.append(form)
            block.simplified.append(simplified)
    return blocks


def _jaro_winkler(first: list[str], second: list[str]) -> NDArray[Any]:
    """With the prefix bonus always added, as in the authors' script. RapidFuzz's own is not."""
    jaro = process.cdist(first, second, scorer=Jaro.similarity, dtype=np.float32)
    prefix = process.cdist(first, second, scorer=Prefix.similarity, dtype=np.float32)
    similarity = jaro + np.float32(0.1) * np.minimum(prefix, 4) * (1 - jaro)
    if "" in first or "" in second:
        a, b = (np.array([len(word) for word in words]) for words in (first, second))
        similarity = np.where(np.outer(a, b) == 0, 1 / (np.add.outer(a, b) + 1), similarity)
    return similarity


def distances(first: Block, second: Block, cosine_factor: Any, measure: str) -> NDArray[Any]:
    """1 − JW · (cos + 1) / 2, or for an ablation either factor alone."""
    similarity = np.ones((len(first.forms), len(second.forms)), np.float32)
    if "jw" in measure:
        similarity *= _jaro_winkler(first.forms, second.forms) / 2 + (
            _jaro_winkler(first.simplified, second.simplified) / 2
        )
    if "cos" in measure:
        similarity *= cosine_factor
    return 1 - similarity


class NearestForm:
    """The paper's step for unknown words: join the nearest form of the block, if it is close."""

    # Stands in for the cosine factor, so that no vectors are needed.
    COSINE_FACTOR = 0.9

    def __init__(self, forms: Sequence[str], settings: dict[str, Any]) -> None:
        self._settings = settings
        self._blocks = blocks_of(forms, settings["stem_length"])

    def __call__(self, form: str) -> str:
        for stem, own in blocks_of([form], self._settings["stem_length"]).items():
            if block := self._blocks.get(stem):
                found = distances(own, block, self.COSINE_FACTOR, self._settings["similarity"])[0]
                if found.min() < self._settings["threshold"]:
                    return block.forms[found.argmin()]
        return form

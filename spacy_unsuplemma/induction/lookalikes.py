"""Pairs of forms that look alike, though no other stem may show the same difference."""

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import JaroWinkler
from scipy import sparse
from unidecode import unidecode

from ..sources.vocabulary import Array
from .arrays import best_few, mix, number, spans
from .letters import Hasher, Letters

# Among this many forms, each is paired with those that share its rarest runs of letters.
FORMS = 20_000
NEIGHBOURS = 4
RUNS = 3, 4, 5
CONSONANT_RUNS = 3, 4
# A run that more forms have says little, and would make the search slow.
MAX_RUN_FORMS = 60
MIN_COSINE = 0.12
# Common words are short and irregular, so these are compared with these, letter by letter.
COMMON = 400, 2000
COMMON_NEIGHBOURS = 10
MIN_LIKENESS = 0.6


def lookalike_pairs(forms: list[str], letters: Letters) -> Array:
    """2 × pairs, the commoner form first."""
    return np.concatenate([_sharing_runs(letters), _common_pairs(forms)], axis=1)


def _sharing_runs(letters: Letters) -> Array:
    size = min(len(letters), FORMS)
    # With the space on either side, so that a run may mark the start or the end of a form.
    row, place = spans(letters.lengths[:size] + 2)
    at = letters.start[row] + place - 1
    consonant = ~letters.is_vowel[at] | (letters.codes[at] == 0)
    rows, runs = [], []
    for kind, (among, lengths) in enumerate([(slice(None), RUNS), (consonant, CONSONANT_RUNS)]):
        owner, hasher = row[among], Hasher(letters.latin[at[among]])
        for length in lengths:
            start = np.flatnonzero(owner[: 1 - length] == owner[length - 1 :])
            rows.append(owner[start])
            runs.append(mix(hasher(start, start + length), kind))
    row = np.concatenate(rows)
    run, uses = number(np.concatenate(runs))
    weight = np.log(1 + size / uses, dtype=np.float32)[run]
    weight /= np.sqrt(np.bincount(row, weight**2))[row]
    useful = (uses[run] > 1) & (uses[run] <= MAX_RUN_FORMS)
    matrix = sparse.csr_array((weight[useful], (row[useful], run[useful])), (size, len(uses)))
    cosines = (matrix @ matrix.T).tocoo()
    close = (cosines.data > MIN_COSINE) & (cosines.row < cosines.col)
    pairs = np.stack([cosines.row[close], cosines.col[close]])
    best = [best_few(side, cosines.data[close], NEIGHBOURS) for side in pairs]
    return pairs[:, np.concatenate(best)]


def _common_pairs(forms: list[str]) -> Array:
    latin = [unidecode(form) for form in forms[: COMMON[1]]]
    pairs = []
    for words in (latin, [word[::-1] for word in latin]):
        likeness = process.cdist(words[: COMMON[0]], words, scorer=JaroWinkler.similarity)
        first, second = np.nonzero(np.triu(likeness, 1) > MIN_LIKENESS)
        # Of two forms that look equally alike, the commoner matters more.
        worth = likeness[first, second] - 0.04 * np.log(second + 20)
        count = COMMON_NEIGHBOURS if words is latin else COMMON_NEIGHBOURS // 3
        pairs.append(np.stack([first, second])[:, best_few(first, worth, count)])
    return np.concatenate(pairs, axis=1)

"""The words that each form's lemma is chosen from."""

from bisect import bisect_left
from collections import defaultdict
from dataclasses import dataclass
from itertools import chain
from operator import itemgetter

import numpy as np
from rapidfuzz.distance import Prefix
from scipy import sparse

from ...sources.vocabulary import Array
from ..alignment import align
from ..arrays import best_few, distinct_pairs, group_sum
from ..clusters import Clusters
from ..letters import Letters
from .answers import Answers

# Of a form's linked forms, so many are proposed, and of the given lemmas around it so many.
PARTNERS = 3
NEAR_LEMMAS = 3
# Rewrites are learnt from the examples, and from this many forms that lie close to a given lemma.
MAX_MODELS = 10_000
MIN_CLOSENESS = 0.3
# What a form counts for that is only spelt like a given lemma, where an example counts 1.
ALIKE_WEIGHT = 0.1
# A rewrite is counted under endings up to this long, or as long as what it drops, to a limit.
MAX_CONTEXT = 6
MAX_AFFIX = 10
# It must keep this many letters.
MIN_CORE = 2
# An ending's first few rewrites are always proposed, and its next ones where they give a word.
FREE_REWRITES = 3
REWRITES = 12
# A beginning keeps this many. If its likeliest changes it, that is always proposed with so many.
START_REWRITES = 3
FREE_WITH_START = 2
# A given lemma that is next to a form in the alphabet is proposed if they share so many letters.
MIN_SHARED = 3

Rewrite = tuple[int, str]  # how many letters to drop, and what to add
Counts = defaultdict[str, defaultdict[Rewrite, float]]  # by ending


@dataclass(frozen=True)
class Untaught:
    """What was learnt before teaching, for each form of the source and the examples."""

    labels: Array  # among the words
    links: sparse.csr_array  # forms × forms: the scores of the likelier pairs


@dataclass(frozen=True)
class Proposals:
    """Each says that a word may be a form's lemma."""

    words: list[str]  # the rows of `Answers`, and then words that are only proposed
    untaught: Untaught
    form: Array
    word: Array


def propose(answers: Answers, clusters: Clusters) -> Proposals:
    ids, size = dict(answers.rows), len(answers.lemmas)
    untaught = _untaught(clusters, ids, size)
    words, rows, examples = list(ids), np.arange(size), answers.examples
    is_lemma = answers.is_lemma(len(words))
    near, closeness = _near_lemmas(answers, untaught, is_lemma)

    lemmas = sorted(words[row] for row in np.flatnonzero(is_lemma).tolist())
    beside = _numbered([_beside(form, lemmas) for form in words[:size]], ids)

    close = np.flatnonzero((closeness > MIN_CLOSENESS) & (answers.lemmas[near[0]] < 0))
    close = close[:MAX_MODELS]
    # Where the source lacks the citation forms, only spelling leads to a headword.
    alike = beside[:, ~np.isin(beside[0], near[0])][:, :MAX_MODELS]
    models = np.c_[[examples, answers.lemmas[examples]], near[:, close], alike]
    weights = np.r_[np.ones(len(examples)), closeness[close] / 2, [ALIKE_WEIGHT] * alike.shape[1]]
    forms, cited = ([words[row] for row in side] for side in models.tolist())
    at_end, at_start = _rewrites(forms, cited, weights.tolist())
    made = [_rewritten(form, at_end, at_start, answers.rows) for form in words[:size]]
    links = untaught.links.tocoo()
    found = np.hstack(
        [
            [rows, rows],
            [rows, untaught.labels],
            [examples, answers.lemmas[examples]],
            np.stack([links.row, links.col])[:, best_few(links.row, links.data, PARTNERS)],
            near,
            beside,
            _numbered(made, ids),
        ]
    )
    return Proposals(list(ids), untaught, *distinct_pairs(found, len(ids)))


def _numbered(by_form: list[list[str]], ids: dict[str, int]) -> Array:
    """As pairs of a form and a word. Adds the new words to `ids`."""
    forms = np.repeat(np.arange(len(by_form)), list(map(len, by_form)))
    return np.array([forms, [ids.setdefault(word, len(ids)) for word in chain(*by_form)]], int)


def _untaught(clusters: Clusters, ids: dict[str, int], size: int) -> Untaught:
    """Adds the made-up names to `ids`."""
    own = len(clusters.lemmas) - len(clusters.made_up)
    names = [ids.setdefault(name.form, len(ids)) for name in clusters.made_up]
    labels = np.r_[np.arange(own), np.array(names, int)][clusters.lemmas[:own]]
    links = sparse.csr_array((clusters.links.scores, tuple(clusters.links.rows)), (size, size))
    return Untaught(np.r_[labels, np.arange(own, size)], links + links.T)


def _near_lemmas(answers: Answers, untaught: Untaught, is_lemma: Array) -> tuple[Array, Array]:
    """Pairs of a form and a given lemma of its links or its cluster, and how close they are."""
    size, width = len(answers.lemmas), len(is_lemma)
    lemmas = np.where((answers.lemmas < 0) & is_lemma[:size], np.arange(size), answers.lemmas)
    rows = np.flatnonzero(lemmas >= 0)
    given = sparse.csr_array((np.ones(len(rows)), (rows, lemmas[rows])), (size, width))
    members = sparse.csr_array((np.ones(size), (np.arange(size), untaught.labels)))
    near = (untaught.links @ given + members @ (members.T @ given) / 2 + given).tocoo()
    kept = best_few(near.row, near.data, NEAR_LEMMAS)
    form, score = near.row[kept], near.data[kept]
    return np.stack([form, near.col[kept]]), score / group_sum(form, score, size).clip(1)[form]


def _rewrites(
    forms: list[str], lemmas: list[str], weights: list[float]
) -> tuple[dict[str, list[Rewrite]], dict[str, list[Rewrite]]]:
    """By ending, its likeliest rewrites. The same by beginning, with all strings reversed."""
    letters = Letters([*forms, *lemmas])
    rows = np.arange(len(letters)).reshape(2, -1)
    starts = (align(letters, rows).start - letters.start[rows]).T.tolist()
    at_end: Counts = defaultdict(lambda: defaultdict(float))
    at_start: Counts = defaultdict(lambda: defaultdict(float))
    for form, lemma, weight, (ours, theirs) in zip(forms, lemmas, weights, starts, strict=True):
        core = Prefix.similarity(form[ours:], lemma[theirs:])
        if core >= MIN_CORE:
            _count(at_end, form, (len(form) - ours - core, lemma[theirs + core :]), weight)
            _count(at_start, form[::-1], (ours, lemma[:theirs][::-1]), weight)
    return _likeliest(at_end, REWRITES), _likeliest(at_start, START_REWRITES)


def _count(counts: Counts, form: str, rewrite: Rewrite, weight: float) -> None:
    for length in range(rewrite[0], min(max(rewrite[0], MAX_CONTEXT), len(form)) + 1):
        counts[form[len(form) - length :]][rewrite] += weight


def _likeliest(counts: Counts, most: int) -> dict[str, list[Rewrite]]:
    """A longer ending inherits from the next shorter, and what it shows itself counts for more."""
    shares: dict[str, list[tuple[Rewrite, float]]] = {}
    for ending in sorted(counts, key=len):
        scores = {rewrite: x / 2 for rewrite, x in _longest(shares, ending[1:])}
        total = sum(counts[ending].values()) + 1
        for rewrite, uses in counts[ending].items():
            scores[rewrite] = scores.get(rewrite, 0) + uses / total
        shares[ending] = sorted(scores.items(), key=itemgetter(1), reverse=True)[:most]
    return {ending: [rewrite for rewrite, _ in found] for ending, found in shares.items()}


def _longest(by_ending: dict[str, list], form: str) -> list:
    form = form[-MAX_AFFIX:]
    while form and form not in by_ending:
        form = form[1:]
    return by_ending.get(form, [])


def _rewritten(
    form: str,
    at_end: dict[str, list[Rewrite]],
    at_start: dict[str, list[Rewrite]],
    known: dict[str, int],
) -> list[str]:
    length, found = len(form), []
    endings = _longest(at_end, form)
    for place, (cut, head) in enumerate(_longest(at_start, form[::-1]) or [(0, "")]):
        changed = bool(cut or head)
        free = FREE_REWRITES if not changed else 0 if place else FREE_WITH_START
        head = head[::-1]
        for nth, (drop, tail) in enumerate(endings[:FREE_REWRITES] if changed else endings):
            word = head + form[cut : length - drop] + tail
            if (nth < free or word in known) and length - drop - cut >= MIN_CORE:
                found.append(word)
    return found


def _beside(form: str, lemmas: list[str]) -> list[str]:
    place, start = bisect_left(lemmas, form), form[: max(MIN_SHARED, len(form) // 2)]
    return [lemma for lemma in lemmas[max(place - 1, 0) : place + 1] if lemma.startswith(start)]

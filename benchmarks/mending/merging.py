"""Joining the irregular forms of common words, such as `is`, `was` and `be`."""

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import JaroWinkler
from scipy import sparse
from scipy.special import expit

from pretraining.folds import THRESHOLD
from spacy_unsuplemma.induction.arrays import log1p, log_odds
from spacy_unsuplemma.induction.features.space import build_space
from spacy_unsuplemma.induction.linkage import MISSING, average_linkage
from spacy_unsuplemma.induction.pairs import Features, sided
from spacy_unsuplemma.induction.scoring import MIN_REGULAR_SCORE
from spacy_unsuplemma.sources.vocabulary import Array

from .comparer import COMMON_WORDS
from .draft import Draft

# A pair needs these log odds from the comparer.
MIN_ODDS = -3.5
# In the language's own vectors, they are ranked among this many forms.
RIVALS = 3000
# A new score that is lower than this is no link.
MIN_SCORE = 0.3
# A precomputed form that is left alone stays alone, so the scorer's clusters are first linked
# again, with this weight for two forms that were no pair, such as `Haus` and `Häusern`.
RELINK_MISSING = 0.05
# Among so many of the commonest forms, that would mostly join words such as `them` and `this`.
RELINK_APART = 500


def pair_features(draft: Draft) -> tuple[Array, Features]:
    """2 × the pairs that the comparer finds likely, and what else is known of them."""
    vocabulary, links = draft.vocabulary, draft.clusters.links
    forms, vectors = draft.rows[:COMMON_WORDS], draft.vectors[:COMMON_WORDS]
    odds = draft.comparer.odds(vectors)
    np.fill_diagonal(odds, -np.inf)
    places = np.array(np.nonzero(np.triu(odds > MIN_ODDS)))
    rows, words = forms[places], np.array(vocabulary.forms, object)[forms[places]]
    score, citation = draft.links[rows[0], rows[1]], (vectors @ draft.comparer.direction)[places]

    def closer(likeness: Array, partners: Array) -> Array:
        return log1p(np.argsort(np.argsort(-likeness, axis=1), axis=1)[places, partners[::-1]])

    features = {
        # The comparer's log odds, how many forms it finds likelier partners, and their sum.
        "odds": odds[tuple(places)],
        **sided("closer", closer(odds, places)),
        **sided("degree", np.log(expit(odds).sum(axis=1) + 0.05)[places]),
        # How much the form looks like a citation form, and the less of the two.
        **sided("citation", citation),
        "least_citation": citation.min(axis=0),
        # What the scorer made of the pair, and how large the form's cluster is.
        "scored": score > 0,
        "score": log_odds(score).clip(-5),
        "same_cluster": np.equal(*draft.heads[rows]),
        **sided("members", np.log(np.bincount(draft.heads)[draft.heads[rows]])),
        # Common short words in Latin letters are one token for many languages, and so mislead.
        **sided("rank", log1p(rows + 2)),
        **sided("length", log1p(draft.letters.lengths[rows])),
        **sided("latin", np.vectorize(str.isascii)(words)),
        # How alike the two are spelt.
        "spelling": process.cpdist(*words, scorer=JaroWinkler.similarity),
    }
    if space := build_space(vocabulary, links.rows[:, links.scores > MIN_REGULAR_SCORE]):
        rivals = max(RIVALS, forms[-1] + 1)
        for name, own in ("plain", space.plain), ("whitened", space.whitened / space.usual**0.5):
            # The cosine in the language's own vectors, and how many forms are closer.
            cosines = own[forms] @ own[:rivals].T
            features[name] = cosines[places[0], rows[1]]
            features |= sided(f"{name}_closer", closer(cosines, rows))
    # Whether those vectors are the multilingual ones too.
    features["few_vectors"] = np.full(places.shape[1], vocabulary.vectors.any(axis=1).mean() < 0.5)
    features["seen"] = np.full(places.shape[1], draft.seen)
    return rows, features


def merged(draft: Draft, rows: Array, scores: Array) -> Array:
    """For each form, the commonest of its new cluster. No cluster is split."""
    new = sparse.csr_array((scores * (scores > MIN_SCORE), tuple(rows)), draft.links.shape)
    heads = _linked(draft.heads, draft.links, RELINK_MISSING, RELINK_APART)
    return _linked(heads, draft.links.maximum(new), MISSING, 0)


def _linked(heads: Array, scores: sparse.csr_array, missing: float, apart: int) -> Array:
    """Two clusters stay apart if each has one of the first so many forms."""
    links, fixed = scores.tocoo(), np.arange(len(heads)) < apart
    pairs = np.array([links.row, links.col])
    return average_linkage(heads, fixed, pairs, links.data, 1 - THRESHOLD, missing)

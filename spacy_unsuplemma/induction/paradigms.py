"""The default method: find pairs of forms, score them, cluster, and name the clusters."""

from dataclasses import replace

import numpy as np
from scipy.special import expit

from ..progress import logger
from ..sources.vocabulary import Array, Known, Vocabulary
from .arrays import first_alike, group_best, group_max, group_mean, group_sum
from .clusters import Clusters, ScoredPairs, alone
from .evidence import Evidence, gather_evidence
from .families import join_families
from .features.contexts import with_context_vectors
from .known import known_lemmas, pair_scores
from .linkage import cluster, rank_weights
from .loose import find_loose_spellings, free_strays, join_loose_spellings
from .naming import name_clusters
from .pairs import Pairs
from .scorer.stages import Scorer
from .scoring import second_look, third_look, with_third_round

# A long vocabulary ends in names and typing errors, which drown the evidence on common words. So
# this many forms are first clustered alone, and this many of them keep their places.
HEAD_FORMS = 30_000
SETTLED_FORMS = 10_000
# The scores in a language that the fit never saw are too sure, so their log odds are lowered. The
# key is whether there is running text, and whether there are vectors. The values are for pairs
# whose rarer form has these ranks: the commonest pairs are often irregular, and score low anyway.
CAUTION_RANKS = 300, 3000
CAUTION = {
    (False, False): (0.0, 0.5),
    (False, True): (0.0, 0.65),
    (True, False): (0.2, 0.2),
    (True, True): (0.0, 0.0),
}
# No language without inflection is in the fit, and in Vietnamese short words link by chance. So a
# language is left alone unless forms with one kind of sure link make up this share of its tokens.
MIN_INFLECTED = 0.012
# The kinds, as least score and least weight of the core. Japanese has only the first kind, and
# Biblical Hebrew only the second.
SURE_LINKS = (0.95, 0), (0.7, 0.97)
# A pair with a lower score is of no use in teaching.
MIN_LINK = 0.03


def induce(vocabulary: Vocabulary, threshold: float, scorer: Scorer) -> Clusters:
    logger.info(f"Learning rules from {len(vocabulary):,} forms")
    vocabulary = with_context_vectors(vocabulary)
    evidence = gather_evidence(vocabulary.commonest(HEAD_FORMS))
    if evidence is None:
        return alone(len(vocabulary))
    clusters, inflected = _cluster(evidence, threshold, scorer)
    if inflected < MIN_INFLECTED:
        return alone(len(vocabulary))
    if len(vocabulary) > HEAD_FORMS:
        head, evidence = clusters, gather_evidence(_settled(vocabulary, clusters))
        assert evidence is not None
        clusters, _ = _cluster(evidence, threshold, scorer)
        clusters.parents[:SETTLED_FORMS] = head.parents[:SETTLED_FORMS]
        clusters.confidences[:SETTLED_FORMS] = head.confidences[:SETTLED_FORMS]
        clusters.cited[:SETTLED_FORMS] = head.cited[:SETTLED_FORMS]
        rest = clusters.links.rows[1] >= HEAD_FORMS
        links = ScoredPairs(
            np.c_[head.links.rows, clusters.links.rows[:, rest]],
            np.r_[head.links.scores, clusters.links.scores[rest]],
        )
        clusters = replace(clusters, links=links)
    return replace(clusters, elisions=evidence.elisions, is_inflected=True)


def _settled(vocabulary: Vocabulary, head: Clusters) -> Vocabulary:
    forms = [*vocabulary.forms[:HEAD_FORMS], *(name.form for name in head.made_up)]
    known = {
        row: Known(forms[head.lemmas[row]], forms[head.families[row]], vocabulary.spellings[row])
        for row in range(SETTLED_FORMS)
    }
    for row, given in vocabulary.known.items():
        family = forms[head.families[row]] if row < HEAD_FORMS else given.family
        known[row] = given._replace(family=family)
    return replace(vocabulary, known=known)


def _cluster(evidence: Evidence, threshold: float, scorer: Scorer) -> tuple[Clusters, float]:
    """Also gives the share of tokens whose form has a sure link."""
    vocabulary = evidence.vocabulary
    logger.info(f"Scoring {len(evidence.pairs):,} pairs")
    advice, known = scorer.precedents.advise(evidence.letters), known_lemmas(vocabulary)
    first = pair_scores(scorer.first_round.odds(evidence.features), evidence.pairs, known)
    likely = second_look(evidence, first, advice)
    odds = scorer.second_round.odds(likely.features)
    if len(vocabulary) <= HEAD_FORMS:  # it changes little but the commonest words
        odds = with_third_round(odds, third_look(likely, odds), scorer.third_round)
    caution = CAUTION[vocabulary.text is not None, evidence.space is not None]
    odds -= np.interp(np.log1p(likely.pairs.rows[1]), np.log(CAUTION_RANKS), caution)
    scores = pair_scores(odds, likely.pairs, known)

    heads = cluster(known, likely.pairs, scores, threshold)
    lemmas, made_up, cited = name_clusters(likely, heads, known, scorer, advice)
    # Clusters that are given the same made-up name become one.
    heads = first_alike(lemmas)
    loose = find_loose_spellings(vocabulary)
    families = lemmas[join_loose_spellings(loose, heads, join_families(evidence, first, heads))]
    models = np.array([name.model for name in made_up], int)
    free_strays(loose, lemmas, families, np.r_[np.flatnonzero(known.fixed), models])
    # A known lemma that the scorer would not have found is still worth a speaker's look.
    blended = (scores + expit(odds)) / 2
    parents, confidences = _best_links(lemmas, likely.pairs, blended)
    for row, full in evidence.elided.items():
        lemmas[row], families[row], parents[row] = lemmas[full], families[full], full

    # A made-up name has the columns of the member that it was made from.
    rows = np.r_[np.arange(len(lemmas)), models]
    columns = lemmas[rows], families[rows], parents[rows], confidences[rows]
    linked = blended > MIN_LINK
    links = ScoredPairs(likely.pairs.rows[:, linked], blended[linked].astype(np.float32))
    clusters = Clusters(*columns, made_up=made_up, links=links, cited=cited)
    return clusters, _inflected_share(vocabulary.counts, likely.pairs, scores)


def _inflected_share(counts: Array, pairs: Pairs, scores: Array) -> float:
    sure = (
        pairs.rows[:, (scores > score) & (pairs.weight > weight)] for score, weight in SURE_LINKS
    )
    return max(counts[group_sum(rows, size=len(counts)) > 0].sum() for rows in sure) / counts.sum()


def _best_links(lemmas: Array, pairs: Pairs, scores: Array) -> tuple[Array, Array]:
    """Each form's best link, and how sure its place is."""
    size = len(lemmas)
    ends, others, both = pairs.rows.ravel(), pairs.rows[::-1].ravel(), np.tile(scores, 2)
    inside = lemmas[ends] == lemmas[others]
    best = group_best(ends, both + inside + (others == lemmas[ends]))
    parents = np.arange(size)
    parents[ends[best]] = others[best]
    support = group_mean(ends, both, size, inside * rank_weights(size)[others])
    rival = group_max(ends, both * ~inside, size)
    return parents, np.where(np.bincount(lemmas)[lemmas] > 1, support, 1 - rival)

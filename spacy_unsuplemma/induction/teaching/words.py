"""What is known of a form and a proposed word, apart from how one is rewritten as the other."""

import numpy as np

from ...sources.vocabulary import Array, Vocabulary
from ..arrays import group_mean, group_sum, log1p, mix, number
from ..clusters import Clusters
from ..features.spelling import capitals
from ..letters import Letters
from ..linkage import rank_weights
from ..pairs import Features
from .answers import Answers, overlisted
from .proposals import Proposals

# Ranks are grouped in bands: the first has about twice this many forms, and each is wider.
BAND_RANKS = 60


def word_features(
    vocabulary: Vocabulary, clusters: Clusters, answers: Answers, proposals: Proposals
) -> Features:
    form, word, untaught = proposals.form, proposals.word, proposals.untaught
    own, width, examples = len(vocabulary), len(proposals.words), answers.examples

    def padded(values: Array, fill: float = 0) -> Array:
        return np.r_[values, np.full(width - len(values), fill, values.dtype)]

    counts = padded(np.log(vocabulary.counts / vocabulary.counts[-1], dtype=np.float32), -1)
    labels, given = padded(untaught.labels, -1), padded(answers.lemmas, -1)
    members = np.bincount(untaught.labels, minlength=width)
    headword = np.bincount(answers.headwords, minlength=width) > 0
    forms_given = log1p(np.bincount(answers.lemmas[examples], minlength=width))
    listed = group_sum(untaught.labels, headword[: len(untaught.labels)], width)
    inside = word < len(untaught.labels)
    link = np.zeros(len(form), np.float32)
    link[inside] = untaught.links[form[inside], word[inside]]
    cited = padded(clusters.cited, np.nan)
    size = len(untaught.labels)
    band = np.log(np.arange(size) / BAND_RANKS + 1).astype(int)
    inflected = untaught.labels != np.arange(size)
    features = {
        # Whether the word is the form itself, its label before teaching, or a word of the source.
        "same": form == word,
        "untaught": labels[form] == word,
        "in_source": word < own,
        # The score of the pair, and whether the word was in the form's cluster or named another.
        "link": link,
        "same_cluster": labels[form] == labels[word],
        "names_cluster": log1p(members[word]),
        # How large the form's cluster was, and how sure its place.
        "members": log1p(members[labels[form]]),
        "confidence": padded(clusters.confidences[:own])[form],
        # Whether that place was precomputed from vectors, and so is likelier to be right.
        "precomputed": np.isin(form, list(vocabulary.known)),
        # How likely the form, its label and the word seemed to be citation forms.
        "cited": cited[form],
        "label_cited": cited[labels[form]],
        "word_cited": cited[word],
        # The form's rank, and how many times commoner than the rarest form it and the word are.
        "rank": log1p(form + 2),
        "count": counts[form],
        "word_count": counts[word],
        "gap": np.where(word < own, counts[word] - counts[form], np.nan),
        # Whether the word is a headword, the form or its label is, and how many its cluster holds.
        "headword": headword[word],
        "form_headword": headword[form],
        "label_headword": headword[labels[form]] & (labels[form] != form),
        "cluster_headwords": log1p(listed[labels[form]]),
        "headword_choices": log1p(group_sum(form, headword[word]))[form],
        # The share of headwords among the forms of about its rank, and among the inflected ones.
        "rank_listed": group_mean(band, headword[:size])[band[form]],
        "inflected_listed": group_mean(band, headword[:size], weights=inflected)[band[form]],
        # How many examples have the word as their lemma, and how many the form.
        "given": forms_given[word],
        "form_given": forms_given[form],
        # Whether an example gives the word another lemma.
        "inflected": (given[word] >= 0) & (given[word] != word),
    }
    if (case := capitals(vocabulary)) is not None:
        # Whether the form is written with a capital, and the word.
        features |= {"capital": padded(case)[form], "word_capital": padded(case, np.nan)[word]}
    measures = {
        # How many forms the source has, and how many examples there are.
        "forms": np.log(own),
        "examples": np.log1p(len(examples)),
        # The share of the examples that had the right label before teaching.
        "agreement": ((labels == given)[examples].sum() + 3) / (len(examples) + 5),
        # Whether there are headwords, and the share of the common forms that are.
        "has_headwords": len(answers.headwords) > 0,
        "listed": np.average(headword[:own], weights=rank_weights(own)),
        # How many headwords the source lacks, for each that it has.
        "unused": np.log1p((answers.headwords >= own).sum() / (headword[:own].sum() + 1)),
        # A sign that the list has inflected forms too.
        "overlisted": overlisted(labels[:own], answers.headwords[answers.headwords < own]),
    }
    return features | {name: np.array(value, np.float32) for name, value in measures.items()}


def lemma_likeness(words: Letters, answers: Answers, word: Array, own: int) -> Features:
    """How much more often the given lemmas end or begin as the word does than the source's do."""
    is_lemma, features = answers.is_lemma(len(words)), {}
    last, first = words.codes[words.last_letters], words.codes[words.start + np.arange(2)[:, None]]
    parts = {"ending_1": last[:1], "ending_2": last[:2], "ending_3": last, "beginning": first}
    for name, codes in parts.items():
        piece, counts = number(mix(*codes))
        expected = group_sum(piece[:own], size=len(counts)) * is_lemma.sum() / own
        found = group_sum(piece, is_lemma)[piece[word]] - is_lemma[word]
        features[f"lemma_{name}"] = np.log((found + 0.5) / (expected[piece[word]] + 0.5))
    return features

"""From the beliefs and the groups to one label for each form."""

import numpy as np
from scipy import sparse

from ...sources.vocabulary import Array
from ...text.normalize import Normalizer
from ..arrays import best_few, group_best, group_sum
from ..linkage import rank_weights
from .choices import Choices
from .inertia import inertia

# Unless headwords settle it, a form's label before teaching gains this much, times the share of the
# examples that bear such labels out.
HABIT = 0.25
# The form itself loses this much, since a doubt that leaves it alone splits a cluster.
STAYING_COST = 0.1
# A group keeps this many names, in case the best cannot be a label.
NAMES = 3


def labels_for(
    choices: Choices, beliefs: Array, heads: Array, normalizer: Normalizer
) -> tuple[Array, Array]:
    """Each form's label, and the belief in it. `heads` gives the forms that go together.

    A label is its own label, unless an example says otherwise.
    """
    answers, size = choices.answers, len(heads)
    shape, possible = (size, len(choices.proposals.words)), _possible_labels(choices, normalizer)
    is_free = answers.lemmas < 0
    # In a group that has examples, only they vote. Otherwise all do, the commoner with more weight.
    has_example = group_sum(heads, ~is_free)[heads] > 0
    weights = np.sqrt(rank_weights(size)) * ~(is_free & has_example)
    members = sparse.csr_array(
        (weights / group_sum(heads, weights)[heads], (heads, np.arange(size))), (size, size)
    )
    habit = is_free[choices.form] * _habit(choices, heads)
    own = sparse.csr_array((beliefs, (choices.form, choices.word)), shape)
    usable = possible[choices.word] * (beliefs + habit).clip(0)
    of_group = (members @ sparse.csr_array((usable, (choices.form, choices.word)), shape)).tocoo()
    kept = best_few(of_group.row, of_group.data, NAMES)
    names = sparse.csr_array((of_group.data[kept], (of_group.row[kept], of_group.col[kept])), shape)
    # Any form may stay as it is.
    worth = (names[heads] + 1e-6 * sparse.eye_array(*shape)).tocoo()
    labels = worth.col[_best(worth.row, worth.col, worth.data, is_free)]
    rows = np.arange(size)
    return labels, (own[rows, labels] + (members @ own)[heads, labels]) / 2


def _best(form: Array, word: Array, worth: Array, is_free: Array) -> Array:
    """The position of each form's best word, such that a free form that is chosen stays."""
    size, usable = len(is_free), np.ones(len(form), bool)
    stays, tokens = worth[form == word], rank_weights(size)
    while True:
        scores = np.where(usable, worth, -1)
        best = group_best(form, scores)
        labels = word[best]
        torn = np.flatnonzero(
            np.isin(labels, np.flatnonzero(is_free & (labels != np.arange(size))))
        )
        if not len(torn):
            return best
        # These forms chose a label that chose another. Either it stays as it is, or they take
        # their next choice: whichever loses fewer tokens.
        scores[best] = -1
        lead = np.where(is_free, worth[best] - scores[group_best(form, scores)], np.inf)
        wanted = group_sum(labels[torn], (tokens * lead)[torn], size)
        contested = np.unique(labels[torn])
        kept = wanted[contested] >= (tokens * (worth[best] - stays))[contested]
        dropped = np.isin(form, contested[kept]) | np.isin(word, contested[~kept])
        usable &= ~dropped | (form == word)


def _habit(choices: Choices, heads: Array) -> Array:
    features = choices.features
    habit = inertia(choices) + HABIT * features["agreement"] * (1 - features["has_headwords"])
    # There is none for a label that is now a form of another group.
    group = np.r_[heads, -1][choices.word.clip(max=len(heads))]
    kept = features["untaught"] & ((group < 0) | (group == heads[choices.form]))
    return habit * kept - STAYING_COST * features["same"]


def _possible_labels(choices: Choices, normalizer: Normalizer) -> Array:
    """For each word. Not one that the examples show only as inflected, or that has no spelling."""
    answers, words = choices.answers, choices.proposals.words
    possible = np.ones(len(words), bool)
    possible[answers.examples] = False
    possible[answers.lemmas[answers.examples]] = True
    for row in set(choices.word[choices.word >= len(answers.rows)].tolist()):
        possible[row] = normalizer(normalizer.unfold(words[row])) == words[row]
    return possible

"""How firmly to hold to the clusters and labels from before teaching.

The teacher's networks weigh every form again, however little they are given. That is right on
average, but a few examples or a poor list would then make some languages worse.
"""

from .choices import Choices

# With no headwords and next to no examples.
WITHOUT_LESSONS = 0.35
# A list that has inflected forms hides which of them is cited. The inertia is then this many times
# the share by which the list's `overlisted` exceeds that of a list of lemmas.
OVERLISTED, USUALLY_OVERLISTED = 5, 0.18
# The inertia is at least this with a spelling dictionary, whose entries are stems for its rules.
# It lists `going`, which takes an `-s`, and not `really`, which it makes from `real`.
SPELLING_DICTIONARY = 0.5
# This many examples halve it.
HALVING_EXAMPLES = 20


def inertia(choices: Choices) -> float:
    """On the scale of a belief."""
    answers = choices.answers
    excess = float(choices.features["overlisted"]) - USUALLY_OVERLISTED
    least = SPELLING_DICTIONARY if answers.has_spelling_dictionary else 0
    at_first = max(OVERLISTED * excess, least) if len(answers.headwords) else WITHOUT_LESSONS
    return at_first / (1 + len(answers.examples) / HALVING_EXAMPLES)

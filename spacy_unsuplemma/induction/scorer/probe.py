"""A small made-up language, to show whether the code still computes the features of a fit.

Refitting records every feature's mean and spread on it, and a test compares them with today's.
"""

import random

import numpy as np

from ...sources.supervision import Supervision
from ...sources.vocabulary import MARK, STOP, Vocabulary
from ..evidence import gather_evidence
from ..features.members import member_features
from ..known import known_lemmas
from ..linkage import cluster
from ..naming import possible_names
from ..pairs import Features
from ..paradigms import induce
from ..scoring import second_look, third_look
from ..teaching.beliefs import belief_features, first_beliefs
from ..teaching.regrouping import likely_pairs, pair_features
from ..teaching.stage import choices_for
from ..teaching.teacher import Teacher, after_round
from .stages import Scorer

# Each slot takes a stem's first letter, first vowel, middle and last letter.
SLOTS = "{0}{1}{2}{3}", "{0}{1}{2}{3}i", "{0}{1}{2}{3}{3}om", "ge{0}{1}{2}{3}", "ge{0}ä{2}{3}ami"
STEMS = 400
TOKENS = 12_000
WIDTH = 40


def _vocabulary() -> Vocabulary:
    # Of Python's and NumPy's generators, only this method promises the same numbers for ever.
    chance = random.Random(0).random

    def pick(letters: str) -> str:
        return letters[int(chance() * len(letters))]

    stems = [
        (pick("bdklmnprst"), pick("aeou"), pick("lnrsvz") + pick("aeiou"), pick("dklnst"))
        for _ in range(STEMS)
    ]
    meanings = np.array([[chance() - 0.5 for _ in range(WIDTH)] for _ in (*stems, *SLOTS)])
    tokens, vectors = [], {}
    for _ in range(TOKENS):
        stem, slot = int(STEMS ** chance()), int(len(SLOTS) * chance() ** 2)
        tokens.append(SLOTS[slot].format(*stems[stem]))
        noise = np.array([chance() - 0.5 for _ in range(WIDTH)])
        vectors[tokens[-1]] = meanings[stem] + (meanings[STEMS + slot] + noise) / 2
    forms, text, counts = np.unique(tokens, return_inverse=True, return_counts=True)
    order = np.argsort(-counts, kind="stable")
    text = np.argsort(order)[text].astype(np.int32)
    text[::7], text[::11] = MARK, STOP
    words = forms[order].tolist()
    spellings = [word.capitalize() if word[0] == "b" else word for word in words]
    matrix = np.array([vectors[word] for word in words], np.float32)
    capitalised = np.array([word[0] == "b" for word in tokens])
    borrowed = np.arange(len(words)) % 20 == 19
    return Vocabulary(
        "xx", words, spellings, counts[order] * 1.0, [], matrix, borrowed, text, capitalised
    )


def feature_means(scorer: Scorer) -> dict[str, list[float]]:
    """By stage and name, each feature's mean and standard deviation."""
    evidence = gather_evidence(_vocabulary())
    assert evidence is not None
    advice = scorer.precedents.advise(evidence.letters)
    likely = second_look(evidence, scorer.first_round.chances(evidence.features), advice)
    heads = cluster(
        known_lemmas(likely.vocabulary),
        likely.pairs,
        scorer.second_round.chances(likely.features),
        0.5,
    )
    members = member_features(likely, heads, advice)
    names = possible_names(likely, heads, members, scorer.members.chances(members), advice)
    stages = {
        "first_round": evidence.features,
        "second_round": likely.features,
        "third_round": third_look(likely, scorer.second_round.odds(likely.features)) or {},
        "members": members,
        "names": names.features,
    }
    return _means(stages)


def teaching_means(scorer: Scorer, teacher: Teacher) -> dict[str, list[float]]:
    """The same for the teacher's rounds. They also change with the scorer."""
    vocabulary = _vocabulary()
    forms = vocabulary.forms
    examples = {(form, form[:-3] + "et"): 1.0 for form in forms[:300] if form.endswith("om")}
    examples |= {(form, form[2:] + "et"): 1.0 for form in forms[:100] if form.startswith("ge")}
    headwords = [form[:-1] + "et" for form in forms[::2] if form.endswith("i")] + forms[::9]
    clusters = induce(vocabulary, 0.5, scorer)
    choices = choices_for(vocabulary, clusters, Supervision(examples, headwords))
    beliefs, stages = first_beliefs(choices), {}
    for place, network in enumerate(teacher.rounds):
        stages[str(place)] = features = belief_features(choices, beliefs)
        choices, beliefs = after_round(choices, network.chances(features))
    stages["pairs"] = pair_features(choices, beliefs, likely_pairs(choices, beliefs))
    return _means(stages)


def _means(stages: dict[str, Features]) -> dict[str, list[float]]:
    return {
        f"{stage}.{name}": [
            round(float(of(np.nan_to_num(values.astype(float)))), 4) for of in (np.mean, np.std)
        ]
        for stage, features in stages.items()
        for name, values in features.items()
    }

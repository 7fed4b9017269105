"""The proposals, with every feature that does not depend on what is believed so far."""

from dataclasses import dataclass, replace

import numpy as np

from ...sources.vocabulary import Array, Vocabulary
from ..alignment import align
from ..arrays import best_few, log1p, mix, number, others_mean
from ..clusters import Clusters
from ..letters import Letters
from ..pairs import Features, compact
from .answers import Answers
from .proposals import Proposals
from .words import lemma_likeness, word_features

# A rewrite is counted together with none, and up to so many, of the letters beside it.
END_CONTEXT = 5
START_CONTEXT = 2
# A link with a higher score shows what kind of paradigm a form has.
MIN_PARADIGM_LINK = 0.2


@dataclass(frozen=True)
class Choices:
    """An array has a value for each proposal, along its last axis."""

    answers: Answers
    proposals: Proposals
    letters: Letters  # of the forms
    form: Array
    word: Array
    features: Features
    # With more and more letters beside it: the rewrite's number, and that of the piece it goes by.
    at_end: Array
    at_start: Array
    groups: dict[str, Array]  # each numbers the proposals that are alike in some way

    def take(self, kept: Array) -> Choices:
        return replace(
            self,
            form=self.form[kept],
            word=self.word[kept],
            features={name: x[kept] if np.ndim(x) else x for name, x in self.features.items()},
            at_end=self.at_end[..., kept],
            at_start=self.at_start[..., kept],
            groups={name: x[kept] for name, x in self.groups.items()},
        )


def describe_choices(
    vocabulary: Vocabulary, clusters: Clusters, answers: Answers, proposals: Proposals
) -> Choices:
    form, word, size = proposals.form, proposals.word, len(answers.lemmas)
    # The forms come first among the words, so they have the same positions in both.
    words, letters = Letters(proposals.words), Letters(proposals.words[:size])
    rows = np.stack([form, word])
    core = align(words, rows)
    ends = mix(*words.hash(core.end, words.end[rows]))
    starts = mix(*words.hash(words.start[rows], core.start))
    inner = mix(*core.inner)
    rewrite = mix(starts, inner, ends)
    pieces_at_end = letters.endings.at[
        np.maximum(core.end[0] - np.arange(END_CONTEXT + 1)[:, None], words.start[form])
    ]
    pieces_at_start = letters.beginnings.at[
        np.minimum(core.start[0] + np.arange(START_CONTEXT + 1)[:, None], words.end[form])
    ]

    def with_rewrite(pieces: Array, change: Array) -> Array:
        return np.array([[number(mix(piece, change))[0], piece] for piece in pieces])

    features = {
        **word_features(vocabulary, clusters, answers, proposals),
        # How many letters the two share, how unlikely that is, and how long the form is.
        "shared": log1p(core.shared),
        "core_surprisal": log1p(letters.surprisal(core.start[0], core.start[0] + core.shared)),
        "length": log1p(words.lengths[form]),
        # How many letters the rewrite drops and adds at each end, and changes inside.
        **dict(zip(("end_drop", "end_add"), log1p(words.end[rows] - core.end), strict=True)),
        **dict(
            zip(("start_drop", "start_add"), log1p(core.start - words.start[rows]), strict=True)
        ),
        "inner": log1p((core.end - core.start - core.shared).sum(axis=0)),
        # How many forms share the form's letters up to the core's end.
        "same_beginning": letters.beginnings.log_forms[letters.beginnings.at[core.end[0]]],
    }
    is_word, is_untaught = features["in_source"], features["untaught"]

    def of_form(values: Array, among: Array) -> Array:
        found = np.zeros(size, values.dtype)
        found[form[among]] = values[among]
        return found[form]

    # Of the other forms that were rewritten so before teaching, the share that are headwords. A
    # spelling checker lists some kinds of inflected form, and then that says nothing of this one.
    kind = number(of_form(rewrite, is_untaught))[0]
    features["kind_listed"] = others_mean(kind, features["form_headword"], is_untaught * 1.0, 0.3)
    linked = np.flatnonzero(features["link"] > MIN_PARADIGM_LINK)
    linked = linked[best_few(form[linked], features["link"][linked], 2)]
    last = words.codes[words.last_letters[:, word]]
    label_end = words.codes[words.last_letters[:2, proposals.untaught.labels[form]]]
    groups = {
        # The same rewrite, of which the result is, or is not, a word of the source.
        "rule": mix(rewrite, is_word),
        # The same change inside.
        "inner": mix(inner, is_word),
        # The same rewrite, in forms that were rewritten in the same way before teaching.
        "relabel": mix(rewrite, of_form(rewrite, is_untaught), pieces_at_end[1] * (form == word)),
        # The same rewrite, in forms that differ in the same way from their best link, or the next.
        "paradigm": mix(rewrite, of_form(rewrite, linked[::-1])),
        "paradigm_2": mix(rewrite, of_form(rewrite, linked)),
        # A word that ends in the same letters, against the ending of the label before teaching.
        "convention": mix(*last[:2], *label_end, is_untaught),
        # A word that ends in the same letter, two letters or three.
        **{f"ending_{n}": mix(*last[:n], is_word) for n in (1, 2, 3)},
    }
    return Choices(
        answers,
        proposals,
        letters,
        form,
        word,
        compact(features | lemma_likeness(words, answers, word, len(vocabulary))),
        with_rewrite(pieces_at_end, ends),
        with_rewrite(pieces_at_start, starts),
        {name: number(keys)[0] for name, keys in groups.items()},
    )

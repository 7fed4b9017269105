import random

import pytest

from pretraining.episodes import KINDS, add_label_noise, perturb_conventions, sample_supervision
from pretraining.sampling import count_examples, sample_headwords, split_treebank
from spacy_unsuplemma.evaluation.treebank import Treebank
from spacy_unsuplemma.induction.clusters import alone
from spacy_unsuplemma.sources.combine import combine
from spacy_unsuplemma.sources.loading import make_example_source
from spacy_unsuplemma.sources.supervision import Supervision

from .. import toy

TOKENS = [(shape.format(stem), stem + "a") for stem in toy.stems(200) for shape in toy.SUFFIXES]
FORMS, LEMMAS = map(list, zip(*TOKENS, strict=True))
TREEBANK = Treebank("toy", FORMS, LEMMAS, ["NOUN", "VERB"] * (len(TOKENS) // 2))


@pytest.mark.parametrize("kind", sorted(set(KINDS)))
def test_an_episode_is_reproducible_and_mostly_correct(kind):
    source = make_example_source(Supervision(dict(count_examples(TREEBANK))))
    vocabulary = combine("wo", [source], len(TOKENS))
    arguments = kind, TREEBANK, vocabulary, alone(len(vocabulary)), 3
    episode = sample_supervision(*arguments)
    assert episode and episode == sample_supervision(*arguments)
    assert len(episode.examples.keys() - set(TOKENS)) <= 0.2 * len(episode.examples)


def test_noise_changes_the_given_share_of_labels():
    noisy = add_label_noise(count_examples(TREEBANK), 0.2, random.Random(0))
    assert noisy.total() == len(TOKENS)
    assert len(noisy.keys() - set(TOKENS)) == pytest.approx(0.2 * len(TOKENS), rel=0.25)


def test_a_synthetic_convention_changes_only_lemmas():
    perturbed = perturb_conventions(TREEBANK, 0)
    assert perturbed.forms == FORMS and perturbed.lemmas != LEMMAS


def test_the_halves_are_disjoint_and_frequent_headwords_are_never_dropped():
    first, second = split_treebank(TREEBANK)
    assert first.forms + second.forms == FORMS
    assert set(sample_headwords(TREEBANK, missing=1)) == set(LEMMAS)

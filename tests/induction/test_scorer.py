import numpy as np
import pytest

from spacy_unsuplemma import Lemmatizer
from spacy_unsuplemma.induction.scorer.probe import feature_means, teaching_means
from spacy_unsuplemma.induction.scorer.stages import NETWORKS, load_scorer
from spacy_unsuplemma.induction.teaching.teacher import load_teacher
from spacy_unsuplemma.settings import resolve_settings
from spacy_unsuplemma.sources.combine import combine
from spacy_unsuplemma.sources.loading import load_sources
from spacy_unsuplemma.training import build_table

from .. import toy


def test_the_code_computes_the_features_that_the_scorer_was_fitted_with():
    """If this fails, run `spacy project run refit`, and then `default-tables`."""
    scorer = load_scorer()
    networks = {stage: getattr(scorer, stage) for stage in NETWORKS}
    check_features(scorer.about["features"], feature_means(scorer), networks)


def test_the_code_computes_the_features_that_the_teacher_was_fitted_with():
    """If this fails, run `spacy project run reteach`."""
    teacher = load_teacher()
    now = teaching_means(load_scorer(), teacher)
    networks = dict(enumerate(teacher.rounds)) | {"pairs": teacher.pairs}
    check_features(teacher.about["features"], now, networks)


def check_features(then, now, networks):
    fitted = {f"{stage}.{name}" for stage, net in networks.items() for name in net.features}
    assert set(now) == set(then) == fitted
    # The room is for another processor's rounding, which may tip a pair across a threshold.
    for name, (mean, spread) in then.items():
        assert now[name] == pytest.approx([mean, spread], abs=0.002 + 0.03 * spread), name


@pytest.mark.slow
def test_a_refitted_scorer_learns_what_its_treebank_says(write, tmp_path, monkeypatch):
    """Here `-ami` makes a new word, which the shipped scorer would take for inflection."""
    pytest.importorskip("optax")
    from dataclasses import replace

    from spacy_unsuplemma.induction.evidence import gather_evidence
    from spacy_unsuplemma.induction.scorer import fitting
    from spacy_unsuplemma.induction.scorer.gold import Gold

    for plan in ("FIRST_ROUND", "SECOND_ROUND", "THIRD_ROUND", "MEMBERS", "NAMES"):
        monkeypatch.setattr(fitting, plan, replace(getattr(fitting, plan), steps=300, copies=1))
    sources = load_sources("wo", 10_000, vectors=write("v", toy.vectors_file(toy.vectors())))
    vocabulary = combine("wo", sources, 10_000)
    lemmas = {
        shape.format(stem): stem + ("ami" if shape == "{}ami" else "u")
        for stem in toy.stems()
        for shape in toy.SUFFIXES
    }
    case = fitting.Case("toy", gather_evidence(vocabulary), Gold.of(vocabulary, lemmas.items()))
    fitting.fit_scorer([case], 0.5).save(tmp_path / "scorer.npz")
    scorer = load_scorer(tmp_path / "scorer.npz")
    lemmatizer = Lemmatizer(build_table("wo", sources, resolve_settings(), scorer))
    assert np.mean([lemmatizer(form) == lemma for form, lemma in lemmas.items()]) > 0.9

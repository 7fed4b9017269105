"""The component beside other components, and in saved and packaged pipelines."""

import json
import pickle

import pytest
import spacy
from spacy.matcher import PhraseMatcher
from spacy.tokens import Doc

from spacy_unsuplemma import UnsupLemmaError

from .conftest import python
from .test_component import pipeline


def get_assigned(nlp, name="unsup_lemmatizer"):
    return nlp.analyze_pipes()["summary"][name]["assigns"]


def test_a_bare_component_serves_a_phrase_matcher_on_lemmas(tiny_model):
    nlp = pipeline(tiny_model)
    matcher = PhraseMatcher(nlp.vocab, attr="LEMMA")
    matcher.add("DOG", [nlp("pes")])
    assert [span.text for span in matcher(nlp("myš a psi"), as_spans=True)] == ["psi"]
    assert pickle.loads(pickle.dumps(nlp))("psi")[0].lemma_ == "pes"


def test_lemmas_are_left_to_a_component_that_assigns_them(tiny_model):
    nlp = pipeline(tiny_model)
    lookups = spacy.lookups.Lookups()
    lookups.add_table("lemma_lookup", {"psi": "psík"})
    nlp.add_pipe("lemmatizer", config={"mode": "lookup"}).initialize(lookups=lookups)
    assert nlp("psi")[0].lemma_ == "psík" and "token.lemma" not in get_assigned(nlp)
    nlp.remove_pipe("lemmatizer")
    assert nlp("psi")[0].lemma_ == "pes" and "token.lemma" in get_assigned(nlp)


@pytest.mark.parametrize("config", [{"set_lemma": False}, {"level": "family"}])
def test_no_lemma_is_set_by_a_family_component_or_against_the_setting(tiny_model, config):
    assert pipeline(tiny_model, **config)("psi")[0].lemma_ == ""


def test_analyze_pipes_names_each_components_own_attributes(tiny_model):
    nlp = pipeline(tiny_model)
    nlp.add_pipe("unsup_lemmatizer", "stem", config={"model": str(tiny_model), "level": "family"})
    expected = ["token._.stem_cluster", "span._.stem_clusters", "doc._.stem_clusters"]
    assert get_assigned(nlp, "stem") == expected and "token._.lemma_cluster" in get_assigned(nlp)
    span = nlp("myš a psi")[1:]
    assert span._.lemma_clusters == span._.stem_clusters == ["a", "pes"]


@pytest.mark.parametrize("repeat_count", [1, 200])
@pytest.mark.parametrize("set_lemma", [True, False])
def test_a_piece_of_a_contraction_goes_by_its_norm(set_lemma, repeat_count):
    nlp = pipeline("en", "en", set_lemma=set_lemma)
    expected = ["i", "can", "not", "we", "will", "ca"] * repeat_count
    doc = nlp("I can't we'll ca " * repeat_count)
    assert doc._.lemma_clusters == [token._.lemma_cluster for token in doc] == expected
    assert [token.lemma_.lower() for token in doc] == [x * set_lemma for x in expected]
    assert (
        Doc(nlp.vocab).from_bytes(doc.to_bytes(exclude=["user_data"]))._.lemma_clusters == expected
    )


def test_an_override_of_a_piece_wins_over_its_norm():
    assert pipeline("en", "en", overrides={"n't": "no"})("isn't")._.lemma_clusters[1] == "no"


def test_the_score_takes_no_share_of_a_training_runs_total(tiny_model):
    nlp = pipeline(tiny_model)
    nlp.add_pipe("tagger")
    assert nlp.config["training"]["score_weights"]["tag_acc"] == 1


@pytest.mark.parametrize("as_mapping", [True, False])
def test_overrides_are_saved_with_the_pipeline(tiny_model, tmp_path, write, as_mapping):
    path = write("overrides.csv", "myši,myš\n")
    nlp = pipeline(tiny_model, overrides={"myši": "myš"} if as_mapping else str(path))
    nlp.to_disk(tmp_path / "saved")
    path.write_text("myši,kočka\n")
    from_bytes = type(nlp).from_config(nlp.config).from_bytes(nlp.to_bytes())
    for loaded in spacy.load(tmp_path / "saved"), from_bytes:
        assert loaded("myši psi")._.lemma_clusters == ["myš", "pes"]
    config = {"components.unsup_lemmatizer.overrides": str(write("new.csv", "kočky,kočka\n"))}
    assert spacy.load(tmp_path / "saved", config=config)("myši kočky")._.lemma_clusters == [
        "myš",
        "kočka",
    ]


@pytest.mark.parametrize("overrides", [{"a=b": "c"}, {"#a": "c"}, {"EU:n": "EU"}, {"a": "${b}"}])
def test_a_mapping_is_either_saved_whole_or_refused(tiny_model, tmp_path, overrides):
    try:
        nlp = pipeline(tiny_model, overrides=overrides)
    except UnsupLemmaError as error:
        assert "file of overrides" in str(error)
    else:
        nlp.to_disk(tmp_path)
        table = spacy.load(tmp_path).get_pipe("unsup_lemmatizer").lemmatizer.table
        assert table.overrides == {"psi": "pes"} | overrides


@pytest.mark.slow
def test_spacy_package_carries_the_tables_licence(tmp_path):
    nlp = spacy.blank("sk")
    nlp.meta["license"] = "MIT"
    nlp.add_pipe("unsup_lemmatizer")
    nlp.to_disk(saved := tmp_path / "saved")
    spacy.load(saved).to_disk(saved)
    done = python("-m", "spacy", "package", saved, tmp_path, "--build", "none")
    assert done.returncode == 0, done.stdout + done.stderr
    [package] = tmp_path.glob("sk_pipeline-*")
    assert json.loads((package / "meta.json").read_bytes())["license"].startswith(
        "MIT; CC BY-SA 4.0"
    )
    assert (package / "README.md").read_text("utf-8").count("Robyn") == 1

import gc
import pickle
import shutil
import weakref
from contextlib import nullcontext

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.matcher import Matcher
from spacy.tokens import Doc, DocBin, Token
from spacy.training import Example

from spacy_unsuplemma import Lemmatizer, UnsupLemmaError, train
from spacy_unsuplemma.extensions import labelers

from .conftest import python

TEXT = "Ženy stály před školou, 1998."


def pipeline(model, lang="cs", **config):
    nlp = spacy.blank(lang)
    nlp.add_pipe("unsup_lemmatizer", config={"model": str(model), **config})
    return nlp


def labels(doc, name="lemma_cluster"):
    found = [token._.get(name) for token in doc]
    assert doc._.get(f"{name}s") == found
    return found


def unstored(doc, vocab):
    return next(DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(vocab))


def merged(doc, start, end, **options):
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[start:end], **options)
    return doc


def split(doc, i, at):
    token = doc[i]
    with doc.retokenize() as retokenizer:
        retokenizer.split(token, [token.text[:at], token.text[at:]], heads=[(token, 0)] * 2)
    return doc


@pytest.fixture(scope="module")
def other(tmp_path_factory):
    """A model of another language, which leaves Czech words alone."""
    folder = tmp_path_factory.mktemp("other")
    (folder / "counts.txt").write_text("haus 1\n")
    train("de", folder / "model", counts=folder / "counts.txt")
    return folder / "model"


@pytest.fixture
def nlp(model):
    return pipeline(model)


@pytest.fixture
def expected(czech):
    return czech.stemWords(["Ženy", "stály", "před", "školou", ",", "1998", "."])


def test_labels(nlp, expected):
    assert labels(nlp(TEXT)) == expected
    assert expected[0] == "žena"
    assert labels(nlp("")) == []
    assert nlp(TEXT)[0].lemma_ == "žena"


def test_the_entry_point_needs_no_import_and_loads_nothing_heavy(model):
    code = (
        f"import spacy, sys; print(spacy.load({str(model)!r})('Ženy')[0]._.lemma_cluster, "
        "'sklearn' in sys.modules, 'scipy.sparse' in sys.modules)"
    )
    assert python("-c", code).stdout == "žena False False\n"


def test_set_lemma_uses_the_usual_case_and_respects_overwrite(tmp_path, write):
    train("de", tmp_path / "m", counts=write("c.txt", "Haus 90\nhaus 2\naber 70\nAber 40\n"))
    for overwrite, third in ((False, "set"), (True, "aber")):
        nlp = pipeline(tmp_path / "m", "de", set_lemma=True, overwrite=overwrite)
        doc = nlp.make_doc("HAUS Aber aber Zürich")
        doc[2].lemma_ = "set"
        assert [token.lemma_ for token in nlp(doc)] == ["Haus", "aber", third, "Zürich"]
        assert labels(doc) == ["haus", "aber", "aber", "zürich"]


def test_set_lemma_stores_the_same_labels_in_a_long_doc(model):
    text = f"{TEXT} " * 100
    doc = pipeline(model, set_lemma=True)(text)
    assert list(doc.user_data.items()) == list(pipeline(model)(text).user_data.items())
    assert [token.lemma_ for token in doc] == labels(doc)


def test_the_memos_of_set_lemma_are_bounded(model, monkeypatch):
    monkeypatch.setattr(labelers, "MAX_ENTRIES", 3)
    nlp = spacy.blank("cs")
    labeler = labelers.Labeler(Lemmatizer.load(model), nlp.vocab)
    memo = labeler.labels_and_lemma_hashes
    for token in nlp(f"{TEXT} {'x' * 300}"):
        assert memo[token.orth][0] == labeler.lemmatizer(token.text)
        assert len(memo) == len(labeler.labels) <= 3
    assert token.orth not in memo


def test_a_trained_model_sets_the_lemma(model):
    nlp = spacy.load(model)
    matcher = Matcher(nlp.vocab)
    matcher.add("woman", [[{"LEMMA": "žena"}]])
    assert [start for _, start, _ in matcher(nlp("s ženami a ženou"))] == [1, 3]


def test_two_languages_in_one_process(nlp, other):
    first, second = nlp("ženy"), pipeline(other, "de")("ženy")
    assert labels(first) == labels(first[:].as_doc()) == ["žena"]
    assert labels(second) == labels(second[:].as_doc()) == ["ženy"]


def test_labels_that_were_not_stored_come_from_the_table(nlp, model, expected):
    doc = nlp(TEXT)
    assert labels(doc[1:4].as_doc()) == expected[1:4]
    for unused in (pipeline(model), spacy.load(model)):
        assert labels(unstored(doc, unused.vocab)) == expected


def test_without_a_table_there_is_no_label(nlp):
    assert labels(unstored(nlp("Ženy školou"), spacy.blank("cs").vocab)) == ["", ""]
    doc = pickle.loads(pickle.dumps(nlp("Ženy školou ženami ženou")))
    assert labels(split(merged(doc, 0, 2), 1, 3)) == ["", "", "", "žena"]


def test_two_tables_on_one_vocab_are_not_mixed_up(model, other):
    first = pipeline(model, "xx")
    second = spacy.blank("xx", vocab=first.vocab)
    second.add_pipe("unsup_lemmatizer", config={"model": str(other)})
    docs = first("ženy"), second("ženy")
    assert [labels(doc) for doc in docs] == [["žena"], ["ženy"]]
    assert [labels(doc[:].as_doc()) for doc in docs] == [[""], [""]]


def test_a_replaced_component_has_no_say(model, other):
    nlp = pipeline(other, "xx")
    doc, old = nlp("ženy"), nlp.get_pipe("unsup_lemmatizer")
    nlp.replace_pipe("unsup_lemmatizer", "unsup_lemmatizer", config={"model": str(model)})
    assert labels(doc[:].as_doc()) == labels(nlp(doc)) == ["žena"]
    assert old.lemmatizer.lang == "de"


def test_the_table_lives_as_long_as_a_doc_and_no_longer(model):
    nlp = pipeline(model)
    doc, lemmatizer = nlp("ženy"), weakref.ref(nlp.get_pipe("unsup_lemmatizer").lemmatizer)
    del nlp
    gc.collect()
    assert labels(doc[:].as_doc()) == ["žena"]
    del doc
    gc.collect()
    assert lemmatizer() is None


@pytest.mark.parametrize("first", [None, True])
def test_a_second_component_writes_to_a_name_of_its_own(model, other, tmp_path, first):
    nlp = pipeline(model, "xx")
    nlp.add_pipe("unsup_lemmatizer", "german", first=first, config={"model": str(other)})
    nlp.to_disk(tmp_path)
    from_bytes = spacy.util.load_model_from_config(nlp.config).from_bytes(nlp.to_bytes())
    for each in (nlp, spacy.load(tmp_path), from_bytes, pickle.loads(pickle.dumps(nlp))):
        for doc in (each("Ženy"), each("Ženy")[:].as_doc()):
            assert (labels(doc), labels(doc, "german_cluster")) == (["žena"], ["ženy"])
    alone = spacy.load(tmp_path, exclude=["unsup_lemmatizer"])("Ženy")
    assert (labels(alone), labels(alone, "german_cluster")) == ([""], ["ženy"])


def test_a_second_level_under_a_chosen_name(nlp, model, czech):
    config = {"model": str(model), "level": "family", "extension": "family"}
    nlp.add_pipe("unsup_lemmatizer", "families", config=config)
    families = Lemmatizer.load(model, level="family")
    word = next(
        word for word in czech.table.forms if word.isalpha() and families(word) != czech(word)
    )
    doc = nlp(Doc(nlp.vocab, [word]))
    assert (labels(doc), labels(doc, "family")) == ([czech(word)], [families(word)])
    scores = nlp.evaluate([Example.from_dict(nlp.make_doc("ženy"), {"lemmas": ["žena"]})])
    assert scores["lemma_cluster_v"] == scores["family_v"] == 1


def test_no_component_replaces_what_another_wrote(model, other):
    sourced, named = pipeline(model, "xx"), pipeline(model, "xx")
    sourced.add_pipe("unsup_lemmatizer", "second", source=pipeline(other, "xx"))
    config = {"model": str(other), "extension": "lemma_cluster"}
    named.add_pipe("unsup_lemmatizer", "second", config=config)
    for nlp in (sourced, named):
        with pytest.raises(UnsupLemmaError, match="name of its own"):
            nlp("ženy")
    Token.set_extension("mine", default=1, force=True)
    with pytest.raises(UnsupLemmaError, match="other code uses it"):
        pipeline(model, extension="mine")


def test_the_label_travels_with_the_doc(nlp, expected):
    doc = nlp(TEXT)
    vocab = spacy.blank("cs").vocab
    stored = DocBin().from_bytes(DocBin(store_user_data=True, docs=[doc]).to_bytes())
    assert labels(next(stored.get_docs(vocab))) == expected
    assert labels(pickle.loads(pickle.dumps(doc))) == expected
    assert labels(Doc.from_docs([doc, nlp(TEXT)])) == expected * 2
    assert labels(doc[1:4].as_doc(copy_user_data=True)) == expected[1:4]
    as_json = doc.to_json(underscore=["lemma_cluster"])
    assert [entry["value"] for entry in as_json["underscore_token"]["lemma_cluster"]] == expected
    assert labels(Doc(vocab).from_json(as_json)) == expected


def test_a_long_doc(nlp, expected):
    assert labels(nlp(" ".join([TEXT] * 200))) == expected * 200


def test_a_split_token_gets_the_labels_of_its_parts(nlp):
    assert labels(split(nlp("ženyškolou"), 0, 4)) == ["žena", "škola"]
    assert labels(merged(nlp(Doc(nlp.vocab, ["žen", "ami"], [False] * 2)), 0, 2)) == ["žena"]


@pytest.fixture(scope="module")
def shared(model):
    return pipeline(model)


@given(
    steps=st.lists(st.tuples(st.sampled_from("msw"), st.integers(0, 20)), max_size=6),
    stored=st.booleans(),
)
def test_no_label_outlives_its_token(shared, czech, steps, stored):
    """After merging, splitting and writing, a label is the table's or was set on that text."""
    doc = (shared if stored else shared.make_doc)(TEXT)
    for step, n in steps:
        i = n % len(doc)
        if step == "m" and i + 1 < len(doc):
            merged(doc, i, i + 2)
        elif step == "s" and len(doc[i]) > 1:
            split(doc, i, 1 + n % (len(doc[i]) - 1))
        elif step == "w":
            doc[i]._.lemma_cluster = f"<{doc[i].text}>"
            assert labels(doc)[i] == f"<{doc[i].text}>"
        for token, label in zip(doc, labels(doc), strict=True):
            assert label in (czech(token.text), f"<{token.text}>")
    assert labels(shared(doc)) == czech.stemWords([token.text for token in doc])


def test_the_label_can_be_set(nlp):
    doc = merged(nlp("Nový York, ženy"), 0, 2, attrs={"_": {"lemma_cluster": "ny"}})
    assert labels(doc) == ["ny", ",", "žena"]
    doc[2]._.lemma_cluster = "paní"
    assert labels(Doc(nlp.vocab).from_json(doc.to_json(["lemma_cluster"]))) == ["ny", ",", "paní"]
    with pytest.raises(ValueError, match="must be a string"):
        doc[0]._.lemma_cluster = None


def test_matcher(nlp):
    matcher = Matcher(nlp.vocab)
    matcher.add("woman", [[{"_": {"lemma_cluster": "žena"}}]])
    assert [start for _, start, _ in matcher(nlp("s ženami a ženou"))] == [1, 3]
    assert matcher(spacy.blank("cs")("s ženami a žena")) == []


@pytest.mark.parametrize("method", ["fork", "spawn"])
@pytest.mark.slow
def test_worker_processes(model, write, method):
    script = f"""
import multiprocessing, spacy
if __name__ == "__main__":
    multiprocessing.set_start_method({method!r})
    nlp = spacy.blank("cs")
    nlp.add_pipe("unsup_lemmatizer", config={{"model": {str(model)!r}, "set_lemma": True}})
    nlp.add_pipe("unsup_lemmatizer", "second", config={{"model": {str(model)!r}}})
    docs = nlp.pipe(["Ženy"] * 8, n_process=2, batch_size=2)
    print({{(doc[0]._.lemma_cluster, doc[0].lemma_, *doc._.second_clusters) for doc in docs}})
"""
    assert python(write("run.py", script)).stdout == "{('žena', 'žena', 'žena')}\n"


def test_memory_zones(model):
    nlp = pipeline(model, set_lemma=True)
    sizes = []
    for n in range(3):
        with nlp.memory_zone():
            doc = nlp(f"Ženami qwxz{n}")
            assert [token.lemma_ for token in doc] == labels(doc) == ["žena", f"qwxz{n}"]
        sizes.append(len(nlp.vocab.strings))
    assert len(set(sizes)) == 1


def test_a_lemma_can_be_read_in_and_out_of_memory_zones(model):
    nlp = pipeline(model, set_lemma=True)
    for zone in (nlp.memory_zone, nlp.memory_zone, nullcontext, nlp.memory_zone, nullcontext):
        with zone():
            doc = nlp.make_doc("Ženami qwxz školou")
            doc[2].lemma_ = "set"
            assert [token.lemma_ for token in nlp(doc)] == ["žena", "qwxz", "set"]


def test_every_way_of_saving_carries_the_table(model, tmp_path, expected):
    copy = shutil.copytree(model, tmp_path / "copy")
    pipeline(copy).to_disk(tmp_path / "saved")
    as_bytes, pickled = pipeline(copy).to_bytes(), pickle.dumps(pipeline(copy))
    shutil.rmtree(copy)
    sourced = spacy.blank("cs")
    sourced.add_pipe("unsup_lemmatizer", source=spacy.load(tmp_path / "saved"))
    restored = pipeline(copy).from_bytes(as_bytes), pickle.loads(pickled)
    for nlp in (spacy.load(tmp_path / "saved"), sourced, *restored):
        assert labels(nlp(TEXT)) == expected


def test_a_model_for_another_language_is_refused(model):
    sourced = spacy.blank("de")
    sourced.add_pipe("unsup_lemmatizer", source=spacy.load(model))
    for nlp in (pipeline(model, "de"), sourced):
        with pytest.raises(UnsupLemmaError, match="'cs', not 'de'"):
            nlp("Haus")
    assert labels(pipeline(model, "xx")("ženy")) == ["žena"]


def test_the_scorer(nlp):
    def v_measure(lemmas):
        example = Example.from_dict(nlp.make_doc("ženy ženou školou"), {"lemmas": lemmas})
        return nlp.evaluate([example])["lemma_cluster_v"]

    assert v_measure(["žena", "žena", "škola"]) == pytest.approx(1)
    assert v_measure(["a", "b", "b"]) < 0.5
    assert v_measure(["_", "žena", "_"]) == pytest.approx(1)
    assert v_measure(["_", "_", "_"]) is None


@pytest.mark.slow
def test_spacy_train(model, tmp_path):
    nlp = spacy.blank("cs")
    nlp.add_pipe("tagger")
    nlp.add_pipe("unsup_lemmatizer")
    nlp.config["initialize"]["components"] = {"unsup_lemmatizer": {"model": str(model)}}
    nlp.config.to_disk(tmp_path / "config.cfg")
    doc = Doc(nlp.vocab, ["ženy", "čtou"], tags=["N", "V"], lemmas=["žena", "číst"])
    DocBin(docs=[doc]).to_disk(data := tmp_path / "data.spacy")
    options = ["--paths.train", data, "--paths.dev", data, "--training.max_steps", 2]
    done = python("-m", "spacy", "train", tmp_path / "config.cfg", "-o", tmp_path, *options)
    assert done.returncode == 0, done.stdout + done.stderr
    trained = spacy.load(tmp_path / "model-last")
    assert labels(trained("ženami")) == ["žena"]
    assert trained.meta["performance"]["lemma_cluster_v"] == pytest.approx(1)

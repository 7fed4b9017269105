import pytest

from spacy_unsuplemma import UnsupLemmaError, train
from spacy_unsuplemma.annotation.session import Session
from spacy_unsuplemma.sources.overrides import load_overrides
from spacy_unsuplemma.training import Trainer

from .. import toy

STEM, OTHER_STEM = toy.stems(2)
COUNTS = "".join(toy.counts_file().splitlines(keepends=True)[:400])


@pytest.fixture
def start_session(write, tmp_path):
    def start_session(content=None, name="answers.csv", **options):
        trainer = Trainer("qaa", counts=write("counts.txt", COUNTS), **options)
        path = tmp_path / name if content is None else write(name, content)
        counts = dict(zip(trainer.vocabulary.forms, trainer.vocabulary.counts, strict=True))
        return Session(path, trainer.fit, trainer.fit(), counts, {}), path

    return start_session


def apply_action(session, action, **fields):
    session.apply_action(session.describe_state()["version"], action, **fields)


def list_words(session):
    return [member.word for member in session.card.members]


def test_decisions_are_examples_that_train_and_review_read(start_session, tmp_path, run):
    session, path = start_session()
    apply_action(session, "search", text=f"{STEM}a")
    first, moved, struck, *rest = list_words(session)
    other_lemma = session.card.members[2].other_lemma
    apply_action(session, "strike", index=2)
    apply_action(session, "move", index=1, text=f"{OTHER_STEM}a")
    apply_action(session, "accept", text=f"{STEM}e")
    expected = {struck: other_lemma, moved: f"{OTHER_STEM}a"}
    expected |= dict.fromkeys([first, *rest], f"{STEM}e")
    assert load_overrides(path, "qaa") == expected
    assert expected.keys().isdisjoint(list_words(session))

    lemmatizer = train("qaa", "model", counts=tmp_path / "counts.txt", examples=path)
    assert {form: lemmatizer(form) for form in expected} == expected
    run("review", "model", "--top", 3, "--output", path)
    apply_action(session, "skip")
    assert load_overrides(path, "qaa") == expected


def test_retraining_generalizes_and_reports_what_changed(start_session):
    session, _ = start_session()
    for stem in toy.stems(8):
        apply_action(session, "search", text=f"{stem}a")
        apply_action(session, "accept", text=f"{stem}et")
    assert session.describe_state()["is_training"]
    session.retrain()
    state = session.describe_state()
    assert not state["is_training"] and 0 < state["confirmed_tokens"] < state["token_count"]
    assert state["changed_count"] > 50 and state["changes"][0][2].endswith("et")


def test_undo_restores_the_card_and_every_line_of_the_sheet(start_session):
    content = f'# Eva\r\nnote;form;label\r\n"two\r\nlines";x;\r\nask;{STEM}y;\r\n'
    session, path = start_session(content)
    apply_action(session, "search", text=f"{STEM}a")
    card = session.card
    apply_action(session, "accept", text="lemma")
    assert f"ask;{STEM}y;lemma\r\n".encode() in path.read_bytes()
    apply_action(session, "skip")
    apply_action(session, "undo")
    apply_action(session, "undo")
    assert session.card == card
    assert path.read_bytes().decode("utf-8-sig") == content


def test_a_later_decision_replaces_an_earlier_one_and_keeps_outside_edits(start_session):
    session, path = start_session()
    for lemma in f"{STEM}e", f"{STEM}i":
        apply_action(session, "search", text=f"{STEM}y")
        apply_action(session, "accept", text=lemma)
        path.write_bytes(path.read_bytes() + f"{lemma}s,{lemma},\n".encode())
    labels = load_overrides(path, "qaa")
    assert (labels[f"{STEM}y"], labels[f"{STEM}es"]) == (f"{STEM}i", f"{STEM}e")


@pytest.mark.parametrize("text", ["ser/ir", "two words", "=1+1", "<b>", "correct", "a" * 300])
def test_a_label_that_train_would_refuse_is_never_written(start_session, text):
    session, path = start_session()
    card = session.card
    with pytest.raises(UnsupLemmaError):
        apply_action(session, "accept", text=text)
    assert session.card == card and not path.exists()


def test_words_that_other_files_decide_are_locked(start_session):
    session, _ = start_session(overrides={f"{STEM}y": f"{STEM}a"})
    apply_action(session, "search", text=f"{STEM}a")
    assert f"{STEM}y" not in list_words(session)
    with pytest.raises(UnsupLemmaError, match="overrides"):
        apply_action(session, "search", text=f"{STEM}y")


@pytest.mark.parametrize(
    "name, content", [("a.csv", "psi,pes\n"), ("a.txt", "Dear Eva, thanks, bye"), ("a.xlsx", "")]
)
def test_a_file_that_is_no_answer_sheet_is_left_alone(start_session, tmp_path, name, content):
    with pytest.raises(UnsupLemmaError, match=name):
        start_session(content, name)
    assert (tmp_path / name).read_text() == content

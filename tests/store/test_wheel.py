import json
import zipfile
from pathlib import Path

import numpy as np
import pytest

from spacy_unsuplemma import Lemmatizer, UnsupLemmaError, train
from spacy_unsuplemma.evaluation.card import format_card_scores, read_metrics
from spacy_unsuplemma.evaluation.scores import score
from spacy_unsuplemma.evaluation.treebank import Treebank
from spacy_unsuplemma.induction.clusters import Clusters, to_table
from spacy_unsuplemma.model.overrides import apply_overrides
from spacy_unsuplemma.model.publishing import publishable
from spacy_unsuplemma.model.table import Table
from spacy_unsuplemma.sources.combine import combine
from spacy_unsuplemma.sources.vocabulary import Source
from spacy_unsuplemma.store.model_card import format_model_card
from spacy_unsuplemma.store.wheel import build_wheel

FORMAT_1 = Path(__file__).parent.parent / "model" / "format_1"
META = {"method": "paradigms", "settings": {}}


def source(counts, kind="text", licence="unknown"):
    vectors = [np.ones((len(counts), 2)), np.arange(len(counts))] if kind == "vectors" else []
    return Source(kind, kind, licence, list(counts), np.array([*counts.values()], float), *vectors)


def table_of(sources, lemmas=(), families=()):
    """With the given clusters, each as a form and the form that names it."""
    vocabulary = combine("cs", sources, 100)
    forms = vocabulary.forms
    lemmas, families = (
        np.array([forms.index(heads.get(form, form)) for form in forms])
        for heads in (dict(lemmas), dict(lemmas) | dict(families))
    )
    clusters = Clusters(lemmas, families, families, np.ones(len(forms)))
    return to_table(vocabulary, clusters, META)


def test_no_table_keeps_what_is_not_a_word(write):
    text = "pes CZ6508000000192000145399 hunter2 pa_ss j.novak jan@x.cz x.cz/a 12 e-mail\n" * 5
    assert set(train("cs", text=write("a.txt", text)).table.forms) == {"pes", "e-mail"}


def test_a_rare_form_stays_only_with_a_commoner_word():
    counts = {"ženy": 3, "žena": 1, "novákovi": 2, "novák": 2, "novákův": 5, "novákova": 4}
    table = table_of(
        [source(counts)],
        lemmas={"ženy": "žena", "novákovi": "novák", "novákova": "novákův"},
        families={"novákův": "novák", "novákova": "novák"},
    )
    published = publishable(table)
    assert set(published.forms) == {"ženy", "žena", "novákův", "novákova"}
    assert Lemmatizer(published, "family").stemWords(["ženy", "novákova"]) == ["žena", "novákův"]
    assert max(published.parents) < len(published.forms)
    assert publishable(published) is published


@pytest.mark.parametrize(("licence", "kept"), [("CC0", {"pes", "les"}), ("unknown", {"les"})])
def test_only_a_public_source_vouches_for_a_rare_form(licence, kept):
    vectors = source({"pes": 1e6, "les": 1e5}, "vectors", licence)
    assert set(publishable(table_of([source({"pes": 1, "tajný": 2}), vectors])).forms) == kept


def test_what_the_user_typed_stays():
    table = apply_overrides(table_of([source({"psi": 1, "tajný": 1})]), {"psi": "pes", "K9": "pes"})
    assert set(publishable(table).forms) == {"psi", "pes", "k9"}


def test_no_rule_spells_a_word_that_was_left_out():
    rare = {f"{start}novák": 1 for start in ("ab", "cd", "ef")}
    lemmas = dict.fromkeys(rare, "abnovák") | {"cdnovák": "cd", "efnovák": "ef"}
    table = table_of([source({"ženami": 9, "cd": 1, "ef": 1, **rare})], lemmas).store_oov_rules()
    assert "novák" in str(table.oov_rules) and "novák" not in str(publishable(table).oov_rules)


def test_a_released_model_loses_its_file_names_and_keeps_its_spelling_rules():
    assert b"toy.vec" not in publishable(Lemmatizer.load(FORMAT_1 / "paper").table).data
    released = Lemmatizer.load(FORMAT_1 / "spellings")
    published = Lemmatizer(publishable(released.table))
    assert published.fingerprint != released.fingerprint
    words = ["Μαΐου", "ΜΑΪΟΥ", "nAthair", "և", "Masse"]
    assert published.stemWords(words) == released.stemWords(words)


def test_the_wheel_holds_no_rare_word_and_says_what_it_publishes(write, tmp_path, said):
    text = write("a.txt", "pes a kočka\n" * 3 + "Vomáčka swordfish\n")
    table = train("cs", text=text, vectors=write("clinic.vec", "pes 1 0\nswordfish 0 1\n")).table
    wheel = zipfile.ZipFile(build_wheel(table, tmp_path))
    assert "publishes 3 words from your files, and leaves out 2" in said.text
    [data] = [wheel.read(name) for name in wheel.namelist() if name.endswith("table.bin")]
    assert set(Table(data).forms) == {"pes", "a", "kočka"}
    everything = b"".join(map(wheel.read, wheel.namelist()))
    assert not [word for word in (b"clinic", b"swordfish", b"SUBTLEX") if word in everything]


def test_the_card_says_which_table_was_scored_and_names_no_file(write):
    table = table_of([source({"pes": 9, "psi": 1})])
    published = publishable(table)
    gold = Treebank("clinic/cs_patients", ["pes", "psi", "a"], ["pes", "pes", "a"], ["NOUN"] * 3)
    whole, pruned = (score(Lemmatizer(one), gold, peers=False) for one in (table, published))

    def card(*results):
        found = read_metrics(write("scores.json", json.dumps(results)), table)
        return format_model_card("cs_unsuplemma", published, format_card_scores(table, found))

    assert "before its rare words" in card(whole)
    assert "before its rare words" not in card(whole, pruned)
    assert "treebank 1" in card(whole) and "patients" not in card(whole)
    with pytest.raises(UnsupLemmaError, match="no scores of this model"):
        card(whole | {"fingerprint": "0"})


def test_a_table_from_wordfreq_is_published_whole_with_its_credits(czech):
    assert publishable(czech.table) is czech.table
    card = format_model_card("cs_unsuplemma", czech.table, "")
    for credit in ("Speer", "Brysbaert", "SUBTLEX is freely available", "OpenSubtitles"):
        assert credit in card


@pytest.mark.parametrize("rate", [1, 0.14, 1.43, 1.67, 2, 2.5, 3.3, 10, 250])
@pytest.mark.parametrize("digits", [0, 2])
def test_counts_per_million_hide_words_that_occur_once_or_twice(write, rate, digits):
    uses = {"pes": 900, "les": 40, "myš": 5, "sova": 3, "nováková": 2, "vomáčka": 1}
    rates = {word: round(count * rate, digits) for word, count in uses.items()}
    counts = write("c.txt", "".join(f"{word} {value:g}\n" for word, value in rates.items()))
    forms = set(publishable(train("cs", counts=counts).table).forms)
    assert {"pes", "les"} <= forms and forms.isdisjoint({"nováková", "vomáčka"})


def test_a_truncated_list_of_raw_counts_is_published_whole(write):
    table = train("cs", counts=write("c.txt", "pes 900\nles 52\nmyš 51\nsova 50\n")).table
    assert publishable(table) is table


def test_a_listed_word_does_not_reveal_its_rate(write):
    counts, headwords = write("c.txt", "pes 900\nles 30\nzola 10\n"), write("h.txt", "Zola\n")
    published = publishable(train("cs", counts=counts, headwords=headwords).table)
    assert published.log_counts[published.rows["zola"]] == 0


def test_a_file_that_is_reached_twice_counts_once(write, tmp_path):
    text = write("corpus/a.txt", "pes pes pes Vomáčka Vomáčka\n")
    (tmp_path / "corpus/link.txt").symlink_to(text)
    assert publishable(train("cs", text=[text.parent, text]).table).forms == ["pes"]

"""The recipes of docs/search.md on real servers, which .ci/servers starts on loopback."""

import os
import subprocess
from pathlib import Path

import pytest

from benchmarks.recipes import NAME, SERVERS, OpenSearch, PostgreSQL, follow
from spacy_unsuplemma import Lemmatizer, train
from spacy_unsuplemma.export.postgres import APOSTROPHE, HYPHEN

from .running_text import CASES

pytestmark = pytest.mark.slow


def connect(kind):
    if kind.VARIABLE not in os.environ:
        pytest.skip(f"no server: {kind.VARIABLE} is not set")
    return kind()


@pytest.fixture(params=SERVERS)
def server(request):
    return connect(request.param)


def analyze(model, text):
    return Lemmatizer.load(model, level="family").analyze(text)


@pytest.mark.parametrize("lang", CASES)
def test_given_the_words_a_server_gives_the_terms_of_analyze(server, lang, case_model, tmp_path):
    model, text = case_model(lang), CASES[lang].text
    expected = analyze(model, text)
    with server.set_up(model, text, tmp_path):
        [terms] = server.terms([text])
    if isinstance(server, PostgreSQL):
        # The list omits words with digits, so their signs stay respelt.
        terms = [term.replace(APOSTROPHE, "'").replace(HYPHEN, "-") for term in terms]
        # Its parser drops symbols, and adds the parts of a word with a hyphen.
        expected = [term for term in expected if term not in ("<", ">")]
        if any("-" in term for term in expected) or lang == "ga":
            terms = [term for term in terms if term in expected]
        if lang == "ga":  # `n-athair` and its second part have the same label
            terms = list(dict.fromkeys(terms))
    assert terms == expected


@pytest.mark.parametrize("lang", CASES)
def test_queries_find_running_text_without_the_words(server, lang, case_model, tmp_path):
    case = CASES[lang]
    with server.set_up(case_model(lang), "", tmp_path):
        assert [query for query in case.queries if not server.finds(case.text, query)] == []
        assert not server.finds(case.text, case.absent)


def test_a_label_that_a_rule_made_finds_its_words(server, model, tmp_path):
    text = "Mluvil s Ženami o ministerstvech a blorfovala."
    with server.set_up(model, text, tmp_path):
        assert server.terms([text]) == [analyze(model, text)]
        assert server.finds(text, "žena")
        assert server.finds(text, analyze(model, "blorfovala")[0])


def test_a_very_long_token_does_not_lose_the_document(server, tiny_model, tmp_path):
    with server.set_up(tiny_model, "", tmp_path):
        assert server.finds(f"{'č' * 20_000} {'a-' * 9000}a https://{'a/' * 9000} psi", "pes")
        assert server.terms(["", " ?"]) == [[], []]


def test_opensearch_splits_text_as_analyze_does(tiny_model, tmp_path):
    text = (
        "viz https://example.org/a?b=1, a@b.cz; 3,14 10'000 12:30 5 € +2° e-mail _psi_ eu:n "
        "👍🏽 👨\u200d👩\u200d👧 🇨🇿 u.s. /usr/bin/env konec.Psi ọ̀rọ̀ ´psi´ col·legi"
    )
    server = connect(OpenSearch)
    with server.set_up(tiny_model, text, tmp_path):
        expected = [term.replace("\u200d", "") for term in analyze(tiny_model, text)]
        assert server.terms([text]) == [expected]


def test_opensearch_keeps_the_letters_of_a_practical_orthography(write, tmp_path):
    model, text = tmp_path / "qaa", "Ri’, ri ka: (!xóõ) 3ii3i'ek! 12:30"
    counts = write("counts.txt", "ri' 9\nri 8\nka: 7\n!xóõ 6\n3ii 5\n")
    train("qaa", model, counts=counts, letters="3':!", overrides={"ka:": "3ii"})
    server = connect(OpenSearch)
    with server.set_up(model, text, tmp_path):
        assert server.terms([text]) == [["ri'", "ri", "3ii", "!xóõ", "3ii3i'ek", "12:30"]]


def test_the_list_serves_an_analyzer_that_only_lowercases(case_model, tmp_path):
    server = connect(OpenSearch)
    with server.set_up(case_model("fa"), "", tmp_path):
        body = {"tokenizer": "whitespace", "filter": ["lowercase", "lemmas"]}
        answer = server.call("POST", "/_analyze", body | {"text": "كتاب\u200cها ايراني"})
    assert [token["token"] for token in answer["tokens"]] == ["کتاب", "ایران"]


def test_postgres_takes_a_new_export_under_a_stored_column(tiny_model, case_model, tmp_path):
    server = connect(PostgreSQL)
    with server.set_up(tiny_model, "", tmp_path):
        try:
            # pg_restore, too, runs with no search path.
            server.run(f"""
                CREATE TABLE {NAME} (body text, terms tsvector
                    GENERATED ALWAYS AS (to_tsvector('{NAME}', {NAME}(body))) STORED);
                SET search_path = '';
                INSERT INTO public.{NAME} VALUES ('d''Écoles')""")
            follow("PostgreSQL", case_model("fr"), "", tmp_path, DATABASE_URL=server.url)
            found = server.run(f"UPDATE {NAME} SET body = body RETURNING terms")
        finally:
            server.run(f"DROP TABLE IF EXISTS {NAME}")
    assert found == ["'école':1"]


def test_lucene_reads_the_export_for_solr(model, tmp_path, run):
    """Solr's filter factory is part of Lucene, which OpenSearch brings along with a JDK."""
    connect(OpenSearch)
    home, text = Path(os.environ["TEST_OPENSEARCH_CONFIG"]).parent, "Ženami a ŠKOLOU, 1998."
    run("export", model, "--level", "family", "--format", "solr", "--output", "lemmas.txt")
    program = Path(__file__).with_name("SolrTerms.java")
    command = home.parents[1] / "bin/java", "-cp", home / "lib/*", program, tmp_path / "lemmas.txt"
    done = subprocess.run(command, input=text, capture_output=True, encoding="utf-8")
    assert done.stdout.split() == analyze(model, text), done.stderr

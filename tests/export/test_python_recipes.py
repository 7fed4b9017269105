"""The Python recipes of docs/search.md as printed, with other texts."""

import pickle
import re

import pytest
from sklearn.base import clone

from benchmarks.recipes import printed

from .running_text import CASES

pytestmark = pytest.mark.parametrize("lang", CASES)


@pytest.fixture
def follow(case_model, lang, monkeypatch):
    """Run a recipe with new values for some of its variables, and give all its variables."""
    monkeypatch.chdir(case_model(lang).parent)

    def follow(heading, **values):
        code = printed(heading, "python")
        for name in values:
            code, found = re.subn(f"(?m)^{name} = .*", "", code)
            assert found == 1
        exec(code, values)
        return values

    return follow


def test_bm25s(follow, lang):
    case = CASES[lang]
    texts = [case.absent, case.text, "!"]
    for query in case.queries:
        result = follow("bm25s", texts=texts, query=query)
        assert result["found"][0, 0] == 1 and result["scores"][0, 0] > 0, query
    for query in (case.absent, "qwxz", "?"):
        assert follow("bm25s", texts=[case.text], query=query)["scores"][0, 0] == 0


@pytest.mark.filterwarnings("error::UserWarning")
def test_scikit_learn(follow, lang):
    case = CASES[lang]
    stop_word, *kept = case.queries
    result = follow("scikit-learn", texts=[case.text], stop_words=[stop_word])
    lemmatizer = result["lemmatizer"]
    terms = lemmatizer.analyze(case.text)
    assert set(lemmatizer.stemWords(case.queries)) <= set(terms)
    terms = [term for term in terms if term != lemmatizer(stop_word)]
    vectorizer = pickle.loads(pickle.dumps(clone(result["vectorizer"]))).fit([case.text])
    pairs = map(" ".join, zip(terms, terms[1:], strict=False))
    assert set(vectorizer.vocabulary_) == {*terms, *pairs}
    assert vectorizer.transform([kept[-1]]).sum() == 1

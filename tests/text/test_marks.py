import pytest

from spacy_unsuplemma import train


@pytest.mark.parametrize(
    ("lang", "counts", "examples", "expected"),
    [
        # Tone marks go, while the caron and the acute of `ć` are part of the orthography.
        (
            "hr",
            "noć 9\nnoći 8\nžene 7\nžena 6\nruke 5\n",
            "nȍći,nȏć\nžènē,žèna\nrȗke,rúka\nnȏć,nȏć\nžéna,žèna\n",
            {"noći": "noć", "žene": "žena", "ruke": "ruka"},
        ),
        ("sl", "pes 9\npsa 8\nbil 7\n", "pə̀s,pes\npsà,pes\nbȋł,biti\n", {"bil": "biti"}),
        # A mark stays if the source has it, or if nothing shows that the source omits it.
        ("cs", "byt 9\nbýt 8\nje 7\n", "je,být\nžen,žena\n", {"je": "být", "žen": "žena"}),
        (
            "cs",
            "to 900\nmóda 1\nmoda 2\nsalon 3\n",
            "móda,móda\nsalóny,salón\nsalón,salón\n",
            {"salóny": "salón"},
        ),
        ("la", "rege 9\n", "rēgis,rex\nvirum,vir\n", {"regis": "rex", "uirum": "vir"}),
    ],
)
def test_examples_match_a_source_that_lacks_their_marks(write, lang, counts, examples, expected):
    examples = write("e.csv", "form,lemma\n" + examples)
    lemmatizer = train(lang, counts=write("c.txt", counts), examples=examples)
    assert lemmatizer.stemWords(expected) == list(expected.values())


def test_headwords_lose_the_marks_too(write):
    counts, headwords = write("c.txt", "voda 9\n"), write("h.txt", "vóda\nnóga\n")
    assert train("sl", counts=counts, headwords=headwords).table.forms == ["voda", "noga"]

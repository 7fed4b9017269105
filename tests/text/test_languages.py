import pytest

from spacy_unsuplemma import Lemmatizer, UnsupLemmaError, train
from spacy_unsuplemma.text.languages import parse_language


@pytest.mark.parametrize(
    "code", ["pt", "PT", "pt_BR", "pt-br", "wo_SN", "es-419", "sr-Latn-RS", "zh_Hant", "sr-cyrl"]
)
def test_a_locale_names_its_language(code):
    assert parse_language(code) == code[:2].lower()


@pytest.mark.parametrize(
    "name",
    ["lt_v2", "lt-2024", "lt_001", "lt_new", "lt_best", "de_md", "cs_lg", "lt_LT_v2", "lt_ZZ"],
)
def test_a_missing_folder_is_not_a_language(name):
    with pytest.raises(UnsupLemmaError, match="not a model directory"):
        Lemmatizer.load(name)


@pytest.mark.parametrize("lang", ["sr", "sh"])
def test_both_serbian_scripts_get_one_label(lang):
    serbian = train(lang, vocab_size=500)
    cyrillic, latin = ["Људи", "ГОДИНЕ", "џбуњевима"], ["Ljudi", "godine", "džbunjevima"]
    assert serbian.stemWords(cyrillic) == serbian.stemWords(latin)
    assert serbian("язык") == "язык"


@pytest.mark.parametrize(
    ("code", "expected"),
    [("deu", "de"), ("GER", "de"), ("tgl", "tl"), ("azj_Latn", "az"), ("iw", "he"), ("quc", "quc")],
)
def test_other_codes_name_the_same_language(code, expected):
    assert parse_language(code) == expected


def test_a_three_letter_code_has_the_default_source_and_the_casing_rules():
    turkish = train("tur", vocab_size=300)
    assert turkish.fingerprint == train("tr", vocab_size=300).fingerprint
    assert turkish("IRMAK") == turkish("ırmak")

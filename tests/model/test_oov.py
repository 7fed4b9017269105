import pytest

from spacy_unsuplemma import Lemmatizer, train

from .. import toy

OOV_STEMS = toy.stems(1600)[1500:]


@pytest.fixture(scope="module")
def suffixing(tmp_path_factory):
    counts = tmp_path_factory.mktemp("counts") / "counts.txt"
    counts.write_text(toy.counts_file())
    return train("wo", counts=counts)


def test_the_forms_of_an_oov_stem_meet(suffixing):
    paradigms = [[shape.format(stem) for shape in toy.SUFFIXES] for stem in OOV_STEMS]
    assert sum(len(set(suffixing.stemWords(forms))) == 1 for forms in paradigms) >= 95


def test_a_large_dictionary_does_not_stop_oov_words_from_inflecting(write):
    stems = toy.stems(9000)
    forms = [shape.format(stem) for stem in stems[:200] for shape in toy.SUFFIXES]
    counts = write(
        "counts.txt", "".join(f"{f} {n}\n" for f, n in toy.counts().items() if f in forms)
    )
    lemmas = [f"{stem}a" for stem in stems[:2000]]
    uninflected = [f"{stem}y" for stem in stems[2000:]]
    headwords = write("headwords.txt", "\n".join(lemmas + uninflected))
    lemmatizer = train("wo", counts=counts, headwords=headwords)
    assert sum(lemmatizer(f"{stem}y") == f"{stem}a" for stem in OOV_STEMS) >= 95


def test_a_prefix_table_is_kept_only_where_it_helps(suffixing, write):
    counts = toy.counts(toy.PREFIXES)
    held_out = {"wa" + stem: "m" + stem for stem in toy.stems()[::50]}
    rows = (f"{word} {count}\n" for word, count in counts.items() if word not in held_out)
    prefixing = train("wo", counts=write("c.txt", "".join(rows)))
    assert sum(prefixing(form) == prefixing(other) for form, other in held_out.items()) >= 27
    assert suffixing.table.get_oov_rules("lemma")["prefixes"] is None


def test_a_compound_inflects_as_its_last_part_in_a_compounding_language():
    german = Lemmatizer.load("de")
    assert german("Zqwhäusern") == "zqw" + german("Häusern")
    assert german("Zqwßhäuser") == german("Zqwßhaus") == "zqwßhaus"
    assert not Lemmatizer.load("cs").table.get_oov_rules("lemma")["has_compounds"]


def test_a_hyphenated_word_inflects_in_any_part(suffixing):
    first, second = toy.stems(2)
    expected = f"{suffixing(first + 'ami')}-{suffixing(second + 'y')}"
    assert suffixing(f"{first}ami-{second}y") == suffixing(expected) == expected

"""Each language's ways to write one word. `normalize.py` applies them."""

from typing import NamedTuple
from unicodedata import normalize

# A table records the version that made its forms. Raise it with any change to what a form is.
SPELLING_VERSION = 3

# Ways to write one sign, in any language.
SIGNS = {
    **dict.fromkeys("’‘ʼʻ‛`´′＇׳", "'"),
    **dict.fromkeys("‐‑", "-"),
    "״": '"',
    "\xa0": " ",
}
# Tatweel, and the optional vowel and chant marks of Arabic and Hebrew.
VOWEL_MARKS = "\u0640\u064b-\u0652\u0670\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7"
# Honorifics, Quranic signs, and a hamza or madda that no letter has absorbed. Some languages, such
# as Kashmiri, write vowels with these.
ARABIC_SIGNS = "\u0610-\u061a\u0653-\u065f\u06d6-\u06dc\u06df-\u06e8\u06ea-\u06ed"
# Armenian writes its question, exclamation and emphasis marks inside the word.
ARMENIAN_TONES = "\u055b\u055c\u055e"
# Scribes of Church Slavonic may put one of these on a vowel. They stand for no sound.
CYRILLIC_BREATHINGS = "\u0485\u0486"
# The macron and the breve, which dictionaries of Latin and Greek add to show vowel length.
LENGTH_MARKS = "\u0304\u0306"
LIGATURES = {"œ": "oe", "æ": "ae"}
# Ordinary letters of Armenian, Thai and Lao, which NFKC takes for ligatures.
THAI_AND_LAO = "\u0e33\u0eb3\u0edc\u0edd"
WHOLE_LETTERS = "և" + THAI_AND_LAO
# The accents of Latin, Greek and Cyrillic letters, and the letters that have a stroke instead.
NO_DIACRITICS = dict.fromkeys(range(0x300, 0x370)) | str.maketrans("łđøı", "ldoi")
LOOSE_ARABIC = str.maketrans("ةى", "هي")

SERBIAN = dict(
    zip(
        "абвгдђежзијклљмнњопрстћуфхцчџш",
        "a b v g d đ e ž z i j k l lj m n nj o p r s t ć u f h c č dž š".split(),
        strict=True,
    )
)


class Loose(NamedTuple):
    """Letters that may be typed as others, where the result may also be another word.

    `sources/variants.py` decides from a source's counts which of the two it is.
    """

    letters: dict[str, str]
    # True if the proper letter is often left out and seldom put in by mistake. False if either
    # spelling may stand for the other, as ss does for ß in Switzerland and ß for ss in old texts.
    one_way: bool
    # A pattern for words in which the letter may be only an older way to write the loose spelling.
    older: str | None = None


class Spelling(NamedTuple):
    """The defaults hold for every language."""

    # Ways to write one letter, each with the way that labels use.
    letters: dict[str, str] = {}
    signs: dict[str, str] = SIGNS | {"՚": "'", "֊": "-"}
    # Whether a label has those even if the source mostly writes the word in the other way.
    respells_source: bool = False
    # Another alphabet, with the letters that labels use.
    alphabet: dict[str, str] = {}
    # Marks that neither labels nor forms have, as the inside of a character class.
    optional: str = VOWEL_MARKS + ARMENIAN_TONES + CYRILLIC_BREATHINGS
    # Letters that labels keep, and what forms have for them.
    folds: dict[str, str] = {}
    # The same, for accents that capitals leave out or add.
    accents: dict[str, str] = {}
    loose: Loose | None = None
    whole_letters: str = WHOLE_LETTERS
    dotless_i: bool = False
    # Letters that stand before a capital vowel, and in lowercase need a hyphen: nAthair, n-athair.
    mutations: str = ""


def _pairs(theirs: str, ours: str) -> dict[str, str]:
    return dict(zip(theirs, ours, strict=True))


def _acute_for_grave() -> dict[str, str]:
    """Each Greek letter that has a grave accent, with the one that has an acute instead."""
    parts = {letter: normalize("NFD", letter) for letter in map(chr, range(0x1F00, 0x2000))}
    return {
        letter: normalize("NFC", marked.replace("\u0300", "\u0301"))
        for letter, marked in parts.items()
        if letter.isalpha() and "\u0300" in marked
    }


def spelling_for(lang: str, version: int = SPELLING_VERSION) -> Spelling:
    first = _version_1(lang)
    if version == 1:
        return first
    second = _version_2(lang, first)
    return second if version == 2 else _make_version_3(lang, second)


def _version_1(lang: str) -> Spelling:
    """Saved tables are read by these rules, so they must never change."""
    rules = Spelling(signs=SIGNS, optional=VOWEL_MARKS, whole_letters="")
    if lang in ("tr", "az", "crh", "gag"):
        return rules._replace(letters=_pairs("șț", "şţ"), dotless_i=True)
    if lang == "ro":
        return rules._replace(letters=_pairs("şţ", "șț"))
    if lang in ("fa", "ur", "ckb", "prs"):
        return rules._replace(letters=_pairs("يىك", "ییک"))
    if lang == "ar":
        return rules._replace(letters=_pairs("یک", "يك"))
    if lang == "el":
        return rules._replace(accents=_pairs("άέήίόύώ", "αεηιουω") | {"\u0301": ""})
    if lang == "ru":
        return rules._replace(folds={"ё": "е"})
    return rules


def _version_2(lang: str, first: Spelling) -> Spelling:
    rules = Spelling(
        letters=first.letters, folds=first.folds, accents=first.accents, dotless_i=first.dotless_i
    )
    if lang == "ar":
        return rules._replace(
            optional=rules.optional + ARABIC_SIGNS,
            accents={"ٱ": "ا"},
            loose=Loose(_pairs("أإآ", "ااا"), one_way=True),
        )
    if lang in ("fa", "prs", "ur"):
        # A heh with a hamza only links the word to the next one.
        heh = _pairs("ۀۂ", "ہہ" if lang == "ur" else "هه")
        return rules._replace(optional=rules.optional + ARABIC_SIGNS, signs=rules.signs | heh)
    if lang == "de":
        # Until 1996, ss was written ß unless a vowel followed: daß, mußte.
        return rules._replace(loose=Loose({"ß": "ss"}, one_way=False, older="ß(?![aeiouäöü])"))
    if lang == "el":
        return rules._replace(accents=rules.accents | _pairs("ϊϋ", "ιυ") | {"\u0308": ""})
    if lang == "grc":
        # A grave accent is how an acute is written before another word: καὶ, καί.
        return rules._replace(letters=_acute_for_grave(), respells_source=True)
    if lang == "hy":
        # The capital of և is Եվ.
        return rules._replace(folds={"և": "եւ", "եվ": "եւ"})
    if lang in ("th", "lo"):
        # These letters may also be typed in two parts.
        return rules._replace(folds={letter: normalize("NFKC", letter) for letter in THAI_AND_LAO})
    if lang in ("ga", "gd"):
        return rules._replace(mutations="nt" if lang == "ga" else "nth")
    if lang in ("sr", "sh", "hr", "bs"):
        return rules._replace(alphabet=SERBIAN)
    return rules


def _make_version_3(lang: str, rules: Spelling) -> Spelling:
    """Marked letters go in `signs`, so that exports do not list every marked spelling."""
    if lang == "ar":
        return rules._replace(signs=rules.signs | rules.accents, accents={})
    if lang == "fr":
        return rules._replace(letters=LIGATURES)
    if lang in ("la", "grc"):
        marked = (
            _pairs("āēīōūȳăĕĭŏŭ", "aeiouyaeiou") if lang == "la" else _pairs("ᾱᾰῑῐῡῠ", "ααιιυυ")
        )
        rules = rules._replace(signs=rules.signs | marked, optional=rules.optional + LENGTH_MARKS)
    return rules._replace(letters=LIGATURES | _pairs("vj", "ui")) if lang == "la" else rules


def typed_loosely(form: str, lang: str) -> str:
    """Without diacritics, and in Arabic with the last letter that is easier to type."""
    bare = normalize("NFC", normalize("NFD", form).translate(NO_DIACRITICS))
    return bare.translate(LOOSE_ARABIC) if lang == "ar" else bare

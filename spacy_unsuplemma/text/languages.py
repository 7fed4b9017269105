"""Language codes."""

import re
lazy from locale import locale_alias

lazy from langcodes import Language, LanguageTagError

from ..errors import UnsupLemmaError

# Other codes for a language, each with the code that spaCy uses.
ALIASES = {"no": "nb", "fil": "tl"}
# Standards of one written language, which share their models. Relatives do not belong here.
STANDARDS = {"hr": "sh", "bs": "sh", "sr": "sh"}
# spaCy's code for a pipeline that is tied to no language.
ANY_LANGUAGE = "xx"
# wordfreq and spaCy use these three-letter codes, where langcodes prefers another.
RETAINED_CODES = ("fil", "kmr")
# The two-letter codes that ISO 639-1 has replaced.
WITHDRAWN_CODES = ("in", "iw", "ji", "jw", "mo")
LOCALE = re.compile(r"([A-Za-z]{2,3})(?:[-_]([A-Za-z]{4}))?(?:[-_]([A-Za-z]{2}|419))?")


def is_language_code(code: str) -> bool:
    """Whether this is a language, perhaps with a script and a region: `pt_BR` but not `lt_v2`."""
    if not (match := LOCALE.fullmatch(code)):
        return False
    _, script, region = match.groups()
    if not script and not region:
        return True
    # A lowercase suffix is usually part of a directory's name: `de_md` is not German in Moldova.
    if region and region.islower() and code.lower().replace("-", "_") not in locale_alias:
        return False
    subtags = Language.make(script=script and script.title(), territory=region and region.upper())
    return subtags.is_valid() and region != "ZZ"  # ZZ stands for an unknown region


def parse_language(code: str) -> str:
    """Return the canonical code of the language that `cs`, `CS`, `ces` or `cs-CZ` names."""
    if not is_language_code(code):
        raise UnsupLemmaError(
            f"{code!r} is not a language code. Give one such as 'cs', 'quc' or 'pt_BR'."
        )
    return _canonicalize(re.split("[-_]", code)[0].lower())


def _canonicalize(lang: str) -> str:
    # The common case avoids importing langcodes, which takes longer than loading a table.
    if (len(lang) == 2 and lang not in WITHDRAWN_CODES) or lang in RETAINED_CODES:
        return lang
    try:
        return get_spacy_code(Language.get(lang).prefer_macrolanguage().language or lang)
    except LanguageTagError:  # a custom spaCy language may have any name
        return lang


def get_spacy_code(lang: str) -> str:
    return ALIASES.get(lang, lang)


def is_same_language(first: str, second: str) -> bool:
    first, second = (get_spacy_code(_canonicalize(lang)) for lang in (first, second))
    return STANDARDS.get(first, first) == STANDARDS.get(second, second)


def check_language(subject: str, found: str, expected: str) -> None:
    """Refuse a model or a source that was made for another language."""
    if ANY_LANGUAGE not in (found, expected) and not is_same_language(found, expected):
        raise UnsupLemmaError(
            f"{subject} is for the language '{found}', not '{expected}'. Use one for '{expected}'."
        )

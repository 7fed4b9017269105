"""Predicting the lemma of an OOV word from affix tables, which `distillation.py` learns.

An affix table maps each affix to a rule, and the longest matching affix decides. A rule is a string
with one character for each of its edits, which keeps the table compact and fast to load. The first
is the default edit. The others are candidates, most frequent first, which apply only if they give a
form of the table.
"""

from collections.abc import Callable, Mapping
from typing import TypedDict

from ..text.numerals import is_roman_numeral

# Affixes have up to these lengths, and leave a stem of at least this length.
MAX_SUFFIX_LENGTH, MAX_PREFIX_LENGTH, MIN_STEM_LENGTH = 6, 4, 2
# The character of the edit that changes nothing. Those of the other edits follow it in Unicode.
IDENTITY = "\u0100"
# A generated lemma is rewritten again until it stays the same, up to this many times in all.
MAX_STEPS = 3
# A compound's last part has at least this many letters, after at least this many.
MIN_LAST_PART, MIN_FIRST_PART = 5, 3
# The shortest word that may remain when a prefix or a clitic is removed.
MIN_HOST_LENGTH = 3

# The number of letters to remove, and the letters to add.
Edit = tuple[int, str]


class AffixTable(TypedDict):
    rules: dict[str, str]
    edits: dict[str, Edit]


class OovRules(TypedDict):
    suffixes: AffixTable
    prefixes: AffixTable | None  # of the reversed words
    has_compounds: bool


def count_shared_letters(form: str, lemma: str) -> int:
    """Return the length of the common prefix, without the cost of importing RapidFuzz."""
    length = min(len(form), len(lemma))
    while form[:length] != lemma[:length]:
        length -= 1
    return length


def find_rule(rules: dict[str, str], affix: str) -> str:
    """Return the rule of the longest suffix of `affix` that has one."""
    while affix not in rules:
        affix = affix[1:]
    return rules[affix]


def make_predictor(
    rules: OovRules, labels: Mapping[str, str], fold: Callable[[str], str]
) -> Callable[[str], str]:
    """Return a function from a form that `labels` lacks to one that it has, or to a fixed point.

    This is the hot path for OOV words, so the suffix step is one closure with no calls in it.
    """
    suffix_rules, prefixes = rules["suffixes"]["rules"], rules["prefixes"]
    has_compounds = rules["has_compounds"]
    edits = {
        code: (slice(-count or None), added)
        for code, (count, added) in rules["suffixes"]["edits"].items()
    }
    longest_suffix = slice(-MAX_SUFFIX_LENGTH, None)

    def predict(form: str, steps_left: int = MAX_STEPS) -> str:
        if form[0] in "mdclxvi" and form[-1] in "mdclxvi" and is_roman_numeral(form):
            return form
        suffix = form[MIN_STEM_LENGTH:][longest_suffix]
        while suffix not in suffix_rules:
            suffix = suffix[1:]
        rule = suffix_rules[suffix]
        for code in rule[1:]:
            stem, added = edits[code]
            if (candidate := form[stem] + added) in labels:
                return candidate
        stem, added = edits[rule[0]]
        lemma = form[stem] + added
        if prefixes and (candidate := replace_prefix(prefixes, form, lemma)):
            return candidate
        if has_compounds:
            lemma = inflect_last_part(form) or lemma
        if lemma == form or lemma in labels:
            return lemma
        # If no fixed point is reached, the innermost call returns "" and the word stays as it is.
        lemma = predict(lemma, steps_left - 1) if steps_left > 1 else ""
        return lemma or (form if steps_left == MAX_STEPS else "")

    def replace_prefix(prefixes: AffixTable, form: str, lemma: str) -> str:
        prefix = form[:-MIN_HOST_LENGTH][:MAX_PREFIX_LENGTH][::-1]
        for code in find_rule(prefixes["rules"], prefix)[1:]:
            count, added = prefixes["edits"][code]
            for word in form, lemma:
                if (candidate := added[::-1] + word[count:]) in labels:
                    return candidate
        return ""

    def inflect_last_part(form: str) -> str:
        """A compound inflects as the longest form of the table that it ends in."""
        for cut in range(MIN_FIRST_PART, len(form) - MIN_LAST_PART + 1):
            if form[cut:] in labels and (label := labels[form[cut:]])[0] == form[cut]:
                return form[:cut] + fold(label)
        return ""

    return predict

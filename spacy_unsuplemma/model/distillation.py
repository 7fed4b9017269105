"""Distilling the affix tables of `oov.py` from a table's own labels."""

from collections import Counter
from collections.abc import Sequence
from itertools import compress

from rapidfuzz.distance import Prefix

from .oov import (
    IDENTITY,
    MAX_PREFIX_LENGTH,
    MAX_SUFFIX_LENGTH,
    MIN_LAST_PART,
    MIN_STEM_LENGTH,
    AffixTable,
    Edit,
    OovRules,
    find_rule,
    make_predictor,
)

# The commonest forms are too irregular to predict rare ones, so this share of a table is skipped.
IRREGULAR_SHARE = 0.02
# An affix needs this many forms.
MIN_FORM_COUNT = 3
# Each candidate costs a lookup for every OOV word with its affix.
MAX_CANDIDATES = 3
# The least share of an affix's forms that an edit must explain: as a candidate, and as the default.
MIN_SUFFIX_SHARE, MIN_PREFIX_SHARE, MIN_DEFAULT_SHARE = 0.05, 0.15, 0.3
# So that no edit's character is a surrogate.
MAX_EDITS = 50_000
# One form in this many is held out, if that gives this many. Otherwise all the forms are tested.
HOLDOUT_INTERVAL, MIN_HOLDOUT = 16, 500
# The prefix table is kept if it predicts the labels of this share more of those forms.
MIN_PREFIX_GAIN = 0.01
# The compound step helps only where this share of them is made of two of this many commonest forms.
MIN_COMPOUND_SHARE, COMPOUND_PART_RANKS = 0.05, 10_000

# Each form with the form of its label.
Pairs = list[tuple[str, str]]


def distil_lemma_rules(forms: Sequence[str], lemmas: Sequence[int], rows: list[int]) -> OovRules:
    """Learn from the forms in `rows`. A rule may lead to any of `forms`."""
    labels = dict(zip(forms, map(forms.__getitem__, lemmas), strict=True))
    pairs = _select_regular_pairs([(forms[row], forms[lemmas[row]]) for row in rows])
    if len(held_out := pairs[::HOLDOUT_INTERVAL]) < MIN_HOLDOUT:
        held_out = pairs
    else:
        del pairs[::HOLDOUT_INTERVAL]
    common = set(forms[:COMPOUND_PART_RANKS])
    compound_count = sum(_is_compound(form, common) for form, _ in held_out)
    rules = OovRules(
        suffixes=_distil_affixes(pairs, MAX_SUFFIX_LENGTH, MIN_SUFFIX_SHARE),
        prefixes=None,
        has_compounds=compound_count > MIN_COMPOUND_SHARE * len(held_out),
    )
    reversed_pairs = [(form[::-1], label[::-1]) for form, label in pairs]
    with_prefixes = rules.copy()
    with_prefixes["prefixes"] = _distil_affixes(reversed_pairs, MAX_PREFIX_LENGTH, MIN_PREFIX_SHARE)
    gain = _count_correct(with_prefixes, held_out, labels) - _count_correct(rules, held_out, labels)
    return with_prefixes if gain > MIN_PREFIX_GAIN * len(held_out) else rules


def distil_family_rules(
    forms: Sequence[str], lemmas: Sequence[int], families: Sequence[int], rows: list[int]
) -> OovRules:
    """These rules lead from a lemma to the name of its family."""
    pairs = [(forms[row], forms[families[row]]) for row in rows if lemmas[row] == row]
    suffixes = _distil_affixes(_select_regular_pairs(pairs), MAX_SUFFIX_LENGTH, MIN_SUFFIX_SHARE)
    return OovRules(suffixes=suffixes, prefixes=None, has_compounds=False)


def _select_regular_pairs(pairs: Pairs) -> Pairs:
    start = int(IRREGULAR_SHARE * len(pairs))
    # Scripts with combining vowel signs are not `isalpha`, so only hyphens and the like exclude.
    return [pair for pair in pairs[start:] if "-" not in pair[0] and "'" not in pair[0]]


def _is_compound(form: str, parts: set[str]) -> bool:
    cuts = range(MIN_LAST_PART - 1, len(form) - MIN_LAST_PART + 1)
    return any(form[cut:] in parts and form[:cut] in parts for cut in cuts)


def _count_correct(rules: OovRules, pairs: Pairs, labels: dict[str, str]) -> int:
    """Count the `pairs` whose label `rules` predict when the form is removed from `labels`."""
    predict, correct_count = make_predictor(rules, labels, str), 0
    for form, label in pairs:
        del labels[form]
        predicted = predict(form)
        correct_count += labels.get(predicted, predicted) == label
        labels[form] = label
    return correct_count


def _distil_affixes(pairs: Pairs, max_length: int, min_share: float) -> AffixTable:
    forms = [form for form, _ in pairs]
    form_edits = [_find_edit(form, label) for form, label in pairs]
    repeated = [edit for edit, count in Counter(form_edits).most_common(MAX_EDITS) if count > 1]
    edits = {chr(ord(IDENTITY) + i): e for i, e in enumerate(dict.fromkeys([(0, ""), *repeated]))}
    form_codes = list(map({edit: code for code, edit in edits.items()}.get, form_edits))
    rules = {"": IDENTITY}
    for length in range(1, max_length + 1):
        has_stem = [len(form) >= length + MIN_STEM_LENGTH for form in forms]
        affixes = [form[-length:] for form in compress(forms, has_stem)]
        totals = Counter(affixes)
        votes: dict[str, list[tuple[str, float]]] = {
            affix: [] for affix, total in totals.items() if total >= MIN_FORM_COUNT
        }
        counts = Counter(zip(affixes, compress(form_codes, has_stem), strict=True))
        for (affix, code), count in counts.most_common():
            if code and affix in votes and edits[code][0] <= length:
                if (share := count / totals[affix]) >= min_share:
                    votes[affix].append((code, share))
        for affix, shares in votes.items():
            rule, inherited = _make_rule(shares[:MAX_CANDIDATES]), find_rule(rules, affix)
            # A rule that adds nothing to that of a shorter affix is not stored.
            if rule[:2] != inherited[:2] or not set(rule) <= set(inherited):
                rules[affix] = rule
    used_codes = sorted(set("".join(rules.values())))
    return AffixTable(rules=rules, edits={code: edits[code] for code in used_codes})


def _make_rule(shares: list[tuple[str, float]]) -> str:
    """`shares` has each edit's character and share, in descending order."""
    default = shares[0][0] if shares and shares[0][1] >= MIN_DEFAULT_SHARE else IDENTITY
    return default + "".join(code for code, _ in shares if code != IDENTITY)


def _find_edit(form: str, label: str) -> Edit:
    shared = Prefix.similarity(form, label)
    return len(form) - shared, label[shared:]

"""Active learning: ranking forms by the expected gain from a speaker's answer."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterable

from rapidfuzz.distance import Prefix

from ..model.candidates import LEMMA_UNCERTAINTY
from ..model.overrides import overridden_forms
from ..model.table import Given, Table
from ..text.normalize import has_number

MIN_UNCERTAINTY = 0.03
# An answer removes this share of the expected errors in its cluster, and this share of those in
# the forms with the same suffix rule.
CLUSTER_SHARE = 0.6
PATTERN_SHARE = 0.1
PATTERN_LETTERS = 2


def rank_questions(table: Table, top: int, asked: Iterable[str] = ()) -> list[int]:
    """Return `top` rows, chosen greedily by the number of tokens that an answer may correct.

    `asked` has the forms to leave out.
    """
    forms, lemmas, given = table.forms, table.lemmas, table.given
    answered = overridden_forms(table).union(asked)
    floor = MIN_UNCERTAINTY if any(given) else LEMMA_UNCERTAINTY
    expected_errors = {
        row: table.count(row) * (1 - (1 - floor) * table.confidences[row] / 100)
        for row, form in enumerate(forms)
        if not given[row] & Given.EXAMPLE and form not in answered and not has_number(form)
    }
    patterns = {row: _get_suffix_rule(forms[row], forms[lemmas[row]]) for row in expected_errors}
    in_cluster: defaultdict[int, float] = defaultdict(float)
    in_pattern: defaultdict[tuple[str, str], float] = defaultdict(float)
    for row, error_count in expected_errors.items():
        in_cluster[lemmas[row]] += error_count
        in_pattern[patterns[row]] += error_count
    clusters_asked: Counter[int] = Counter()
    patterns_asked = Counter(
        _get_suffix_rule(forms[row], forms[lemmas[row]])
        for row, flags in enumerate(given)
        if flags & Given.EXAMPLE
    )

    def estimate_gain(row: int) -> float:
        own, cluster, pattern = expected_errors[row], lemmas[row], patterns[row]
        discount = (1 - CLUSTER_SHARE) ** clusters_asked[cluster]
        return discount * (
            own
            + CLUSTER_SHARE * (in_cluster[cluster] - own)
            + PATTERN_SHARE * (in_pattern[pattern] - own) / (1 + patterns_asked[pattern]) ** 2
        )

    # Lazy greedy: a question only lowers other rows' gains, so each row is rescored when popped.
    queue, chosen = [(-estimate_gain(row), row) for row in expected_errors], list[int]()
    heapq.heapify(queue)
    while queue and len(chosen) < top:
        old_priority, row = heapq.heappop(queue)
        if (priority := -estimate_gain(row)) > old_priority:
            heapq.heappush(queue, (priority, row))
        else:
            chosen.append(row)
            clusters_asked[lemmas[row]] += 1
            patterns_asked[patterns[row]] += 1
    return chosen


def _get_suffix_rule(form: str, label: str) -> tuple[str, str]:
    """Return the suffix of `form`, and its replacement in `label`."""
    cut = max(min(Prefix.similarity(form, label), len(form) - PATTERN_LETTERS), 0)
    return form[cut:], label[cut:]

"""A word's possible lemmas: its label, and others by analogy with the forms that end as it does."""

from bisect import bisect
from collections import defaultdict
from functools import cached_property

from ..text.normalize import has_number, may_inflect
from .oov import MIN_STEM_LENGTH, count_shared_letters
from .overrides import overridden_forms
from .table import Table

# This many forms on each side of the word vote, in the order of reversed spelling.
NEIGHBOUR_COUNT = 12
# A vote grows by this factor with each shared letter, and by this one if it gives a known form.
LETTER_FACTOR, KNOWN_FACTOR = 1.5, 3
# These shares of the votes go first to the word's label, and to the word itself.
LABEL_PRIOR, IDENTITY_PRIOR = 0.15, 0.1
# Without supervision, the confidence is that of the cluster. Lemma selection adds this uncertainty.
LEMMA_UNCERTAINTY = 0.3
CANDIDATE_COUNT, MIN_PROBABILITY = 3, 0.01


class CandidateIndex:
    def __init__(self, table: Table) -> None:
        self._table, self._normalizer = table, table.normalizer
        self._overridden = overridden_forms(table)

    def get_candidates(self, word: str, label: str) -> list[tuple[str, float]]:
        """`label` is that of `word` at the level of lemmas. It always comes first."""
        table, normalizer = self._table, self._normalizer
        form, lemma = (text if text in table.rows else normalizer(text) for text in (word, label))
        row = table.rows.get(form)
        if row is None and (not form or has_number(form) or not may_inflect(form)):
            return [(label, 1.0)]
        weights = self._vote(form, lemma)
        own = weights.pop(lemma)
        confidence = own if row is None else table.confidences[row] / 100
        if row is not None and not table.lessons and form not in self._overridden:
            confidence *= 1 - LEMMA_UNCERTAINTY
        confidence = max(confidence, MIN_PROBABILITY)
        # The other candidates share at most what the label leaves.
        scale = (1 - confidence) / (1 - own)
        found = [(label, round(confidence, 2))]
        for other in sorted(weights, key=weights.__getitem__, reverse=True):
            probability = min(weights[other] * scale, confidence)
            if probability >= MIN_PROBABILITY and (spelling := self._spell(other)):
                found.append((spelling, int(100 * probability + 1e-6) / 100))
        return found[:CANDIDATE_COUNT]

    def _spell(self, form: str) -> str:
        if (row := self._table.rows.get(form)) is not None:
            return self._table.spellings[row]
        return self._normalizer.unfold(form) if self._normalizer.is_form(form) else ""

    def _vote(self, form: str, lemma: str) -> dict[str, float]:
        """Apply each neighbour's edit to `form`. A neighbour's uncertainty goes to no candidate."""
        table, key = self._table, form[::-1]
        index = bisect(self._reversed_forms, key)
        votes, total = defaultdict[str, float](float), 0.0
        for other in self._reversed_forms[
            max(index - NEIGHBOUR_COUNT, 0) : index + NEIGHBOUR_COUNT
        ]:
            row, shared = table.rows[other[::-1]], count_shared_letters(key, other)
            neighbour, label = table.forms[row], table.forms[table.lemmas[row]]
            cut = count_shared_letters(neighbour, label)
            dropped = len(neighbour) - cut
            if other != key and dropped <= min(shared, len(form) - MIN_STEM_LENGTH):
                candidate = form[: len(form) - dropped] + label[cut:]
                weight = LETTER_FACTOR**shared * (KNOWN_FACTOR if candidate in table.rows else 1)
                votes[candidate] += weight * table.confidences[row] / 100
                total += weight
        total = total or 1
        votes[lemma] += LABEL_PRIOR * total
        votes[form] += IDENTITY_PRIOR * total
        total *= 1 + LABEL_PRIOR + IDENTITY_PRIOR + MIN_PROBABILITY
        return {candidate: weight / total for candidate, weight in votes.items()}

    @cached_property
    def _reversed_forms(self) -> list[str]:
        return sorted(form[::-1] for form in self._table.forms)

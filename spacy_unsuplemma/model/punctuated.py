"""Predicting the lemma of an OOV form that has an apostrophe, a hyphen, a digit or a mark."""

import re
from collections.abc import Callable, Mapping

from ..text.elision import COMMON_RANKS
from ..text.normalize import has_number
from .oov import MIN_HOST_LENGTH, count_shared_letters
from .table import Table

# A shorter last part is usually a suffix or a particle, as in `5th` and `runners-up`.
MIN_LAST_PART = 4
_split_parts = re.compile(r"([-\d]+)").split


class PunctuatedPredictor:
    def __init__(
        self, table: Table, labels: Mapping[str, str], predict_word: Callable[[str], str]
    ) -> None:
        self._labels, self._predict_word = labels, predict_word
        self._elisions, self._normalize = table.elisions, table.normalizer.key
        self._common = set(table.forms[:COMMON_RANKS])

    def predict(self, form: str) -> str:
        if whole := self._elisions.get(form) or self._find_host(form):
            return whole
        *parts, last = _split_parts(form)
        if not parts:
            return form if has_number(form) else self._predict_word(form)
        # A table from running text has hyphenated forms of its own.
        if not has_number(form) and (lemma := self._predict_word(form)) in self._labels:
            return lemma
        lemma = "".join([*map(self._inflect_inner_part, parts), self._inflect_last_part(last)])
        # An example may give a lemma another lemma. The result must be its own label.
        return lemma if lemma == form or self._is_stable(lemma) else form

    def _is_stable(self, lemma: str) -> bool:
        if lemma in self._labels:
            return True
        *parts, last = _split_parts(lemma)
        if self._find_host(lemma) or self._predict_word(lemma) in self._labels:
            return False
        return self._inflect_last_part(last) == last and parts == list(
            map(self._inflect_inner_part, parts)
        )

    def _inflect_inner_part(self, part: str) -> str:
        """Only remove a regular ending: in `beaux-frères`, not `left-wing` or `česko-polský`."""
        lemma = self._normalize(self._labels.get(part, part))
        is_regular = len(lemma) < len(part) and count_shared_letters(part, lemma) >= MIN_HOST_LENGTH
        return lemma if is_regular else part

    def _inflect_last_part(self, part: str) -> str:
        if len(part) < MIN_LAST_PART or has_number(part):
            return part
        lemma = part if part in self._labels else self._predict_word(part)
        lemma = self._normalize(self._labels.get(lemma, lemma))
        return part if has_number(lemma) else lemma

    def _find_host(self, form: str) -> str | None:
        """Remove a short, common clitic, as from `l'homme` or `dog's`."""
        first, apostrophe, second = form.partition("'")
        for host, clitic in ((second, first), (first, second)) if apostrophe else ():
            is_clitic = not clitic or clitic in self._common or f"{clitic}'" in self._common
            if (
                is_clitic
                and len(host) >= max(MIN_HOST_LENGTH, len(clitic))
                and host in self._labels
            ):
                return None if has_number(clitic) else host
        return None

"""Which of the user's examples or headwords a label rests on."""

from collections.abc import Iterable
from difflib import SequenceMatcher
from typing import NamedTuple

from rapidfuzz.distance import Prefix

from ..lemmatizer import Lemmatizer
from ..model.overrides import overridden_forms
from ..model.table import Given, Table

# Two words that share fewer letters in a row than this are not one stem with other affixes.
MIN_STEM = 2
# An example that is its own lemma is cited only for words that share this many last letters.
MIN_ENDING = 2


class EditRule(NamedTuple):
    """The affixes before and after the stem, in a form and in its lemma."""

    prefix: str
    suffix: str
    new_prefix: str
    new_suffix: str

    def matches(self, form: str, lemma: str) -> bool:
        stem = form[len(self.prefix) : len(form) - len(self.suffix)]
        return (
            form == self.prefix + stem + self.suffix
            and lemma == self.new_prefix + stem + self.new_suffix
        )


def explain_label(lemmatizer: Lemmatizer, word: str) -> str:
    """Return a sentence on why `word` has its lemma, whatever the lemmatizer's level."""
    table, normalizer = lemmatizer.table, lemmatizer.normalizer
    label = lemmatizer.at_lemma_level(word)
    form, lemma = (text if text in table.rows else normalizer(text) for text in (word, label))
    overridden = overridden_forms(table)
    if form in overridden:
        return "Rests on an override."
    examples = [
        row
        for row, given in enumerate(table.given)
        if given & Given.EXAMPLE and table.forms[row] not in overridden
    ]
    head = table.rows.get(lemma)
    same = [row for row in examples if table.lemmas[row] == head]
    if table.rows.get(form) in same:
        return f"Rests on its own example, {_format_example(table, table.rows[form])}."
    if same:
        return f"Rests on the example {_format_example(table, same[0])}, which has the same lemma."
    if head is not None and table.given[head] & Given.HEADWORD:
        return f"Rests on the headword {table.cased[head]}."
    if (similar_row := _find_similar_example(table, examples, form, lemma)) is not None:
        example = _format_example(table, similar_row)
        return f"Rests on the example {example}, which is rewritten in the same way."
    return "No example or headword bears on it."


def _format_example(table: Table, row: int) -> str:
    return f"{table.spellings[row]} → {table.cased[table.lemmas[row]]}"


def _find_similar_example(
    table: Table, examples: Iterable[int], form: str, lemma: str
) -> int | None:
    """Find an example with the same edit rule as `form` and `lemma`.

    Prefer the longest common suffix with `form`, or for a prefix rule the longest common prefix.
    """
    start, new_start, length = SequenceMatcher(None, form, lemma, False).find_longest_match()
    if length < min(MIN_STEM, len(form)):
        return None
    end, new_end = start + length, new_start + length
    rule = EditRule(form[:start], form[end:], lemma[:new_start], lemma[new_end:])
    is_prefixing = not (rule.suffix or rule.new_suffix) and form != lemma
    step = 1 if is_prefixing else -1
    shared = {
        row: Prefix.similarity(form[::step], table.forms[row][::step])
        for row in examples
        if rule.matches(table.forms[row], table.forms[table.lemmas[row]])
    }
    best = max(shared, key=shared.__getitem__, default=None)
    return None if best is None or (form == lemma and shared[best] < MIN_ENDING) else best

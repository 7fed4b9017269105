"""Text descriptions of one cluster, or of the whole table."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rapidfuzz.distance import Postfix, Prefix

from ..lemmatizer import Lemmatizer
from ..model.description import describe_table
from ..model.overrides import list_carried_rows, overridden_forms
from ..model.table import Given, Table
from ..text.normalize import may_inflect
from ..text.tokens import is_phrase
from .explanation import explain_label

PARADIGMS_SHOWN = 12
PARADIGM_SLOTS = 8


def _measure_common_affixes(forms: Sequence[str]) -> tuple[int, int]:
    start = min(Prefix.similarity(forms[0], form) for form in forms)
    return start, min(Postfix.similarity(forms[0], form) for form in forms)


def describe_rule(form: str, other: str) -> str:
    """Format the edit rule as `-ami → -a` or `wa- → m-`."""
    start, end = _measure_common_affixes([form, other])
    if start >= max(end, 1):
        return f"-{form[start:] or '∅'} → -{other[start:] or '∅'}"
    if end:
        return f"{form[:-end] or '∅'}- → {other[:-end] or '∅'}-"
    return "irregular"


def explain_word(lemmatizer: Lemmatizer, word: str) -> Iterator[str]:
    table, normalizer = lemmatizer.table, lemmatizer.normalizer
    yield f"{word} → {lemmatizer(word)}"
    form = word if word in table.rows else normalizer(word)
    if not form:
        yield "  Not a word, so it keeps its text."
        return
    if form not in table.rows:
        lemma = lemmatizer.predict(form) if may_inflect(form) and not is_phrase(form) else form
        if lemma == form:
            yield "  Unknown word: no rule changes its lemma, so it stands alone."
        else:
            kind = "known" if lemma in table.rows else "unseen"
            yield (
                f"  Unknown word: rule {describe_rule(form, lemma)} leads to the {kind} form "
                f"{normalizer.unfold(lemma)}"
            )
    candidates = (f"{lemma} {p:.2f}" for lemma, p in lemmatizer.get_candidates(word))
    yield f"  Candidates: {', '.join(candidates)}"
    if table.lessons:
        yield f"  {explain_label(lemmatizer, word)}"
    overridden = overridden_forms(table)
    members = lemmatizer.members(word)
    width = max((len(table.spellings[row]) for row in members), default=0)
    for row in members:
        reason = (
            "override"
            if table.forms[row] in overridden
            else _explain_member(table, row, len(members))
        )
        confidence = table.confidences[row] / 100
        yield f"  {table.spellings[row]:<{width}}  confidence {confidence:.2f}  {reason}"


def _explain_member(table: Table, row: int, members: int) -> str:
    parent = table.parents[row]
    if table.given[row] & Given.EXAMPLE:
        return "example"
    if table.given[row] & Given.CARRIED:
        return "follows an override"
    if members == 1 and table.lemmas[row] == row:
        return "alone" + (f"; nearest is {table.spellings[parent]}" if parent != row else "")
    if table.lemmas[row] == row:
        return "citation form"
    if table.lemmas[parent] != table.lemmas[row]:
        parent = table.lemmas[row]
    rule = describe_rule(table.spellings[row], table.spellings[parent])
    return f"rule {rule}, to {table.spellings[parent]}"


def list_changes(table: Table) -> Iterator[str]:
    rows = list_carried_rows(table)
    yield f"Labels that the overrides changed beyond their own rows: {len(rows):,}"
    for row in rows:
        yield f"{table.spellings[row]} → {table.spellings[table.lemmas[row]]}"


def summarize_table(table: Table) -> Iterator[str]:
    for name, fact in describe_table(table).items():
        yield f"{name + ':':<13}{fact}"
    clusters: dict[int, list[str]] = {}
    for spelling, lemma in zip(table.spellings, table.lemmas, strict=True):
        clusters.setdefault(lemma, []).append(spelling)
    counts: Counter[str] = Counter()
    sizes: dict[str, int] = {}
    examples: dict[str, str] = {}
    for lemma, forms in clusters.items():
        start, end = _measure_common_affixes(forms) if len(forms) > 1 else (0, 0)
        if max(start, end) > 1:
            affixes = [
                f"-{f[start:] or '∅'}" if start >= end else f"{f[:-end] or '∅'}-" for f in forms
            ]
            paradigm = " ".join(sorted(affixes[:PARADIGM_SLOTS], key=lambda a: (len(a), a)))
            counts[paradigm] += 1
            sizes[paradigm] = min(len(forms), PARADIGM_SLOTS)
            examples.setdefault(paradigm, table.spellings[lemma])
    if not counts:
        yield "It found no paradigms, and leaves words alone."
        return
    yield "Paradigms that cover most forms, each with its number of lemmas and an example:"
    # The square puts long paradigms before the many that have only two forms.
    ranked = sorted(counts, key=lambda p: -counts[p] * (sizes[p] - 1) ** 2)
    for paradigm in ranked[:PARADIGMS_SHOWN]:
        yield f"{counts[paradigm]:>7,}  {examples[paradigm]}: {paradigm}"

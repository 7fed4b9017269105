"""A speaker's corrections, which win over whatever was learnt."""

from collections import Counter

from ..text.normalize import Normalizer
from .oov import count_shared_letters
from .table import Given, Origin, Table

# An edit is regular if this many of the first EDIT_SAMPLE forms have it, and at least this share of
# the number that have the edit which it would replace.
MIN_EDIT_COUNT, MIN_EDIT_SHARE, EDIT_SAMPLE = 5, 0.1, 30_000


def overridden_forms(table: Table) -> set[str]:
    return set(map(table.normalizer.key, table.overrides))


def list_carried_rows(table: Table) -> list[int]:
    """Return the rows whose labels changed because of the overrides of other forms."""
    typed = overridden_forms(table)
    rows = (row for row, flags in enumerate(table.given) if flags & Given.CARRIED.value)
    return [row for row in rows if table.forms[row] not in typed]


def _split_spellings(table: Table, overrides: dict[str, str]) -> Normalizer:
    """Spellings of one form that are given different labels, as Maße and Masse, are two words."""
    normalizer = table.normalizer
    plain = normalizer.plain
    by_form: dict[str, dict[str, str]] = {}
    for word, label in overrides.items():
        if form := normalizer(word):
            by_form.setdefault(form, {})[plain(word)] = plain(label) or label
    exceptions = dict(normalizer.exceptions)
    for form, labels in by_form.items():
        # The spellings with this label stay one form, and each other becomes a form of its own.
        kept = labels.get(form) or next(iter(labels.values()))
        exceptions.update((word, word) for word, label in labels.items() if label != kept)
    return table.orthography.make_normalizer(table.lang, normalizer.version, exceptions)


def _get_edit(form: str, lemma: str) -> tuple[str, str]:
    """Return the suffixes that differ or, if the words end more alike, the reversed prefixes."""
    start, end = count_shared_letters(form, lemma), count_shared_letters(form[::-1], lemma[::-1])
    if end > start:
        return f"{form[::-1][end:]}^", f"{lemma[::-1][end:]}^"
    return form[start:], lemma[start:]


def _find_inflections(table: Table, forms: list[str], moves: dict[int, int]) -> dict[int, int]:
    """Return each member of a moved form's cluster that is an inflection of that form's new label.

    After `coding → code`, `coded` leaves `cod` too: it is closer to `code`, by a regular edit.
    """
    labels: dict[int, set[int]] = {}
    for row, label in moves.items():
        if row < len(table.forms) and table.lemmas[row] not in (row, label):
            labels.setdefault(table.lemmas[row], set()).add(label)
    free = [
        (row, lemma)
        for row, lemma in enumerate(table.lemmas)
        if lemma in labels and row != lemma and row not in moves
        if not table.given[row] & Given.EXAMPLE
    ]
    sample = zip(forms[:EDIT_SAMPLE] if free else [], table.lemmas, strict=False)
    counts = Counter(_get_edit(form, forms[lemma]) for form, lemma in sample)
    found = {}
    for row, lemma in free:
        old = _get_edit(forms[row], forms[lemma])
        edits = {label: _get_edit(forms[row], forms[label]) for label in sorted(labels[lemma])}
        label = min(edits, key=lambda label: len(edits[label][0]))
        is_regular = counts[edits[label]] >= max(MIN_EDIT_COUNT, MIN_EDIT_SHARE * counts[old])
        if is_regular and len(edits[label][0]) < len(old[0]):
            found[row] = label
    return found


def apply_overrides(table: Table, overrides: dict[str, str]) -> Table:
    """`overrides` are added to those of `table`, and replace any for the same word."""
    if overrides.items() <= table.overrides.items():
        return table
    plain = table.normalizer.plain
    replaced = {plain(word) or word for word in overrides}
    earlier = {w: label for w, label in table.overrides.items() if (plain(w) or w) not in replaced}
    overrides = earlier | overrides
    normalizer = _split_spellings(table, overrides)
    forms, spellings, cased = list(table.forms), list(table.spellings), list(table.cased)
    rows = dict(table.rows)

    # A row whose spelling has just become a form of its own is spelt as the override has it.
    for word in overrides:
        row = rows.get(normalizer(word))
        if row is not None and normalizer(spellings[row]) != table.normalizer(spellings[row]):
            cased[row] = normalizer.tidy(word)
            spellings[row] = normalizer.lower(cased[row])

    def row_of(word: str, is_label: bool) -> int:
        form = normalizer(word)
        usual = normalizer.tidy(word) if form else word
        lower = normalizer.lower(usual) if form else word
        row = rows.setdefault(form or word, len(forms))
        if row == len(forms):
            forms.append(form or word)
            spellings.append(lower)
            cased.append(usual)
        elif is_label and lower != spellings[row]:  # straße for strasse
            spellings[row], cased[row] = lower, usual
        return row

    moves = {row_of(form, False): row_of(label, True) for form, label in overrides.items()}
    added = range(len(table.forms), len(forms))
    learnt, families = [*table.lemmas, *added], [*table.families, *added]
    parents = [*table.parents, *added]
    confidences = [*table.confidences, *[100] * len(added)]
    given, typed = bytearray(table.given + bytes(len(added))), set(moves)

    # A label names itself unless it has a row too, or is an example.
    moves = {label: label for label in moves.values() if not given[label] & Given.EXAMPLE} | moves
    moves |= _find_inflections(table, forms, moves)
    # The members of a cluster follow its name, if that is one of them.
    renamed = {row: label for row, label in moves.items() if learnt[row] == row}
    lemmas = [moves.get(row, renamed.get(head, head)) for row, head in enumerate(learnt)]
    for row, label in moves.items():
        parents[row], confidences[row] = label, 100
    for row, (old, new) in enumerate(zip(learnt, lemmas, strict=True)):
        if old != new and row not in typed:
            given[row] |= Given.CARRIED

    # A cluster stays in its family, also under a new name. One that was split off starts its own.
    family_of = {
        head: family
        for head, family in zip(table.lemmas, table.families, strict=True)
        if renamed.get(head, head) == head
    }
    for row, label in renamed.items():
        if row < len(table.forms):
            family_of.setdefault(label, families[row])
    names = {family: family for family in family_of.values() if family_of.get(family) == family}
    family_names = [
        names.setdefault(family_of[lemma], lemma) if lemma in family_of else lemma
        for lemma in lemmas
    ]
    return Table.build(
        {**table.meta, "overrides": overrides},
        forms=forms,
        spellings=spellings,
        cased=cased,
        lemmas=lemmas,
        families=family_names,
        parents=parents,
        confidences=confidences,
        log_counts=table.log_counts + bytes(len(added)),
        origins=table.origins + bytes([Origin.OWN] * len(added)),
        elisions=table.elisions,
        oov_rules=table.oov_rules,
        normalizer=normalizer,
        given=given,
    )

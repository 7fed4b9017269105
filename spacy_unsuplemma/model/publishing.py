"""What of a table may be published."""

from collections.abc import Sequence
from typing import Any

from ..text.normalize import Normalizer, is_table_word
from .overrides import overridden_forms
from .table import MIN_PUBLIC_USES, UNKNOWN_LICENCE, Origin, Table


def publishable(table: Table) -> Table:
    """The table without the user's rare words and file names. It is the same if it has none."""
    kept = _kept_rows(table)
    # A word that is there only because the user listed it must not show, by its place, its count
    # or its confidence, whether the user's text has it too.
    own = [row for row in kept if table.origins[row] != Origin.RARE] if table.lessons else []
    listed = {row for row in own if _is_seldom(table, row)}
    kept.sort(key=lambda row: table.forms[row] if row in listed else "")
    sources = [source | {"name": _public_name(source, table)} for source in table.meta["sources"]]
    if len(kept) == len(table.forms) and not listed and sources == table.meta["sources"]:
        return table

    def of_kept(column: Sequence[Any]) -> list[Any]:
        return [column[row] for row in kept]

    new_rows = {row: new_row for new_row, row in enumerate(kept)}
    lemmas = _renamed(of_kept(table.lemmas), new_rows, range(len(kept)))
    forms, normalizer = of_kept(table.forms), table.normalizer
    # The OOV rules are distilled again, so that no affix spells a word that was left out.
    return Table.build(
        table.meta | {"sources": sources},
        forms=forms,
        spellings=of_kept(table.spellings),
        cased=of_kept(table.cased),
        lemmas=lemmas,
        families=_renamed(of_kept(table.families), new_rows, lemmas),
        parents=[
            new_rows.get(parent, lemma)
            for parent, lemma in zip(of_kept(table.parents), lemmas, strict=True)
        ],
        confidences=[100 if row in listed else table.confidences[row] for row in kept],
        log_counts=[0 if row in listed else table.log_counts[row] for row in kept],
        origins=[Origin.OWN if row in listed else table.origins[row] for row in kept],
        elisions={short: full for short, full in table.elisions.items() if full in forms},
        normalizer=Normalizer(table.lang, normalizer.version, normalizer.select_exceptions(forms)),
        given=of_kept(table.given),
    ).store_oov_rules()


def count_own_words(table: Table) -> int:
    return len(table.origins) - table.origins.count(Origin.PUBLIC)


def _public_name(source: dict[str, Any], table: Table) -> str:
    # Format 1 named every source of a user's by its file or folder.
    is_file_name = source["licence"] == UNKNOWN_LICENCE and table.normalizer.version == 1
    return "own files" if is_file_name else source["name"]


def _kept_rows(table: Table) -> list[int]:
    """A rare form stays only in the cluster of a commoner one. What the user typed always stays."""
    typed = {table.rows[form] for form in overridden_forms(table)}
    typed |= {table.lemmas[row] for row in typed}
    # Format 1 kept strings that are not words.
    words = [row for row, form in enumerate(table.forms) if row in typed or is_table_word(form)]
    kept = typed | {row for row in words if table.origins[row] != Origin.RARE}
    # A dictionary lists names too, so a headword or an example does not make its cluster common.
    common = {table.lemmas[row] for row in kept if row in typed or not _is_seldom(table, row)}
    kept |= {row for row in words if table.lemmas[row] in common}
    # A label may have another label, which it must not lose: saws → saw → see.
    while labels := {table.lemmas[row] for row in kept} - kept:
        kept |= labels
    return [row for row in words if row in kept]


def _is_seldom(table: Table, row: int) -> bool:
    # A stored count may be a rate, or the sum of a text and its frequency list.
    if table.origins[row] in (Origin.RARE, Origin.LISTED):
        return True
    return table.origins[row] == Origin.OWN and round(table.count(row)) < MIN_PUBLIC_USES


def _renamed(heads: list[int], new_rows: dict[int, int], stand_ins: Sequence[int]) -> list[int]:
    """`heads` as new rows. A group whose name was left out is named by its first `stand_ins`."""
    names = dict(new_rows)
    return [
        names.setdefault(head, stand_in) for head, stand_in in zip(heads, stand_ins, strict=True)
    ]

"""What training from wordfreq's list takes from the language's default table."""

from dataclasses import replace

import numpy as np

from ..model.table import Table
from .supervision import Supervision
from .vocabulary import Source, Vocabulary


def make_head_source(table: Table) -> Source | None:
    """Return the lemmas and families of the commonest forms, which vectors helped to cluster.

    The source has no counts, so it adds no forms.
    """
    if not (head_size := table.meta["head_size"]):
        return None
    rows = dict.fromkeys([*range(head_size), *table.lemmas[:head_size]])
    cased, metadata = table.cased, table.meta["sources"][-1]
    known = [(cased[table.lemmas[row]], cased[table.families[row]]) for row in rows]
    words, counts = [cased[row] for row in rows], np.zeros(len(rows))
    return Source("precomputed", metadata["name"], metadata["licence"], words, counts, known=known)


def restore_spellings(
    vocabulary: Vocabulary, table: Table | None, supervision: Supervision | None = None
) -> Vocabulary:
    """Take from `table` the capitals and `ß` that wordfreq lacks, except for examples' lemmas."""
    if table is None:
        return vocabulary
    usual = dict(zip(table.forms, table.cased, strict=True))
    for _, lemma in supervision.examples if supervision else ():
        usual.pop(table.normalizer(lemma), None)
    return replace(
        vocabulary,
        spellings=list(map(usual.get, vocabulary.forms, vocabulary.spellings, strict=True)),
    )

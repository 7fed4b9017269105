"""What both methods give, and how it becomes a table."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from rapidfuzz.distance import Prefix

from ..model.table import COUNT_STEPS, Table
from ..sources.vocabulary import Array, Vocabulary
from ..text.normalize import Normalizer
from .arrays import group_best


@dataclass(frozen=True)
class MadeUp:
    """A citation form that the source lacks."""

    form: str
    model: int  # the row of the member that it was made from


@dataclass(frozen=True)
class ScoredPairs:
    rows: Array = field(default_factory=lambda: np.zeros((2, 0), np.int32))  # the commoner first
    scores: Array = field(default_factory=lambda: np.zeros(0, np.float32))


@dataclass(frozen=True)
class Clusters:
    """Columns of the table, as `Table` describes them, with confidences from 0 to 1."""

    lemmas: Array
    families: Array
    parents: Array
    confidences: Array
    # Each elided form, such as `d'`, with its full word.
    elisions: dict[str, str] = field(default_factory=dict)
    is_inflected: bool = False  # whether the source showed any inflection to learn
    made_up: list[MadeUp] = field(default_factory=list)  # the rows after the vocabulary's
    given: Array | None = None
    # Teaching needs these too: the likelier pairs, whether or not they share a cluster, and how
    # likely each of the source's forms is to be a citation form.
    links: ScoredPairs = field(default_factory=ScoredPairs)
    cited: Array = field(default_factory=lambda: np.zeros(0, np.float32))


def alone(size: int) -> Clusters:
    rows = np.arange(size)
    return Clusters(rows, rows, rows, np.ones(size))


def carried_families(families: Array, lemmas: Array) -> Array:
    """A cluster is in the family that its commonest form was in. The commonest cluster names it."""
    names, commonest, cluster = np.unique(lemmas, return_index=True, return_inverse=True)
    before = np.r_[families, families.max() + 1 + np.arange(len(lemmas))][commonest]
    leader = group_best(before, -commonest.astype(float))
    name = np.zeros(before.max() + 1, int)
    name[before[leader]] = names[leader]
    return name[before][cluster]


def _spell(name: str, member: str, usual: str, normalizer: Normalizer) -> str:
    """A made-up name, with the capitals, ß or stress of its member's usual spelling."""
    shared = Prefix.similarity(member, name)
    spelt = normalizer.unfold(usual[: len(usual) - len(member) + shared] + name[shared:])
    return spelt if normalizer(spelt) == name else normalizer.unfold(name)


def to_table(vocabulary: Vocabulary, clusters: Clusters, meta: dict[str, Any]) -> Table:
    normalizer = vocabulary.normalizer
    forms = [*vocabulary.forms, *(name.form for name in clusters.made_up)]
    cased = list(vocabulary.spellings)
    for row, known in vocabulary.known.items():
        cased[row] = known.spelling
    cased += [_spell(n.form, forms[n.model], cased[n.model], normalizer) for n in clusters.made_up]
    spellings = list(forms)
    for row, (form, usual) in enumerate(zip(forms, cased, strict=True)):
        if usual != form and (lower := normalizer.lower(usual)) != form:
            # A label must lead back to its own row.
            spellings[row] = lower if normalizer(lower) == form else normalizer.plain(usual)
    log_counts = np.rint(COUNT_STEPS * np.log2(vocabulary.counts)).clip(0, 255)
    models = [name.model for name in clusters.made_up]
    origins = (
        np.zeros(len(vocabulary), np.uint8) if vocabulary.origins is None else vocabulary.origins
    )
    if any(vocabulary.orthography):
        meta = meta | {"orthography": vocabulary.orthography._asdict()}
    return Table.build(
        {"lang": vocabulary.lang, **meta, "sources": vocabulary.sources},
        forms=forms,
        spellings=spellings,
        cased=cased,
        lemmas=clusters.lemmas.tolist(),
        families=clusters.families.tolist(),
        parents=clusters.parents.tolist(),
        confidences=np.rint(100 * clusters.confidences).clip(0, 100).astype(np.uint8).tobytes(),
        log_counts=log_counts.astype(np.uint8).tobytes() + bytes(len(models)),
        origins=origins.tobytes() + origins[models].tobytes(),
        elisions=clusters.elisions,
        normalizer=normalizer,
        given=b"" if clusters.given is None else clusters.given.tobytes(),
    )

"""Cluster each language's commonest forms, which `default_tables` then starts from.

The mender learns from clusters that a scorer gave without having seen their language: run `refit`
with --folds first.
"""

from collections import defaultdict

from joblib import Parallel, delayed

from benchmarks.mending.comparer import Comparer
from benchmarks.mending.fits import Fits, draft_for
from benchmarks.mending.mender import Mender
from spacy_unsuplemma.induction.clusters import to_table
from spacy_unsuplemma.induction.paradigms import HEAD_FORMS
from spacy_unsuplemma.io.writing import write_text
from spacy_unsuplemma.model.table import Table
from spacy_unsuplemma.text.normalize import Normalizer
from spacy_unsuplemma.training import usable_vocabulary

from .configs import DEFAULT_SET, parse_fold_options, read_sources
from .datasets import Datasets, list_wordfreq_languages, open_datasets
from .heads import format_clusters, get_head_path

# spaCy's vectors serve these lists, and the language model's embeddings every other.
WITH_VECTORS = "ca da de el en es fi fr hr it lt mk nb nl pl pt ro ru sl sv".split()
# This many of the commonest forms are kept. The language model has few words beyond its number.
FORMS = {"vectors": 6000, "embeddings": 2500}
# The tables are built from this many, since the rest say little about the commonest.
SIZE = HEAD_FORMS


def precompute_forms(data: Datasets, lang: str, fits: dict[str, tuple[Comparer, Mender]]) -> None:
    """The keys of `fits` say what is left out."""
    kind = "vectors" if lang in WITH_VECTORS else "embeddings"
    sources = read_sources(data, lang, kind, SIZE)
    vocabulary = usable_vocabulary(lang, sources, SIZE)
    for left_out, (comparer, mender) in fits.items():
        path = get_head_path(data, lang, left_out)
        path.unlink(missing_ok=True)
        if draft := draft_for(data, vocabulary, left_out, comparer):
            table = to_table(vocabulary, mender.mend(draft), {})
            metadata = {"source": sources[-1].name, "licence": sources[-1].licence}
            write_text(
                path,
                format_clusters(metadata, _list_commonest_clusters(table, lang, FORMS[kind])),
            )
            print(f"Wrote {path}", flush=True)


def _list_commonest_clusters(
    table: Table, lang: str, size: int
) -> list[tuple[str, list[str], str]]:
    """Return the lemma, members and family of each cluster of the first `size` forms."""
    # wordfreq's list has one form for spellings that the vectors part, such as Maße and Masse.
    normalize, seen = Normalizer(lang), set[str]()
    members: defaultdict[int, list[str]] = defaultdict(list)
    for row in range(size):
        new = [r for r in {row, table.lemmas[row]} if normalize(table.cased[r]) not in seen]
        if row in new and (table.lemmas[row] in new or table.lemmas[row] in members):
            members[table.lemmas[row]].append(table.cased[row])
            seen.update(normalize(table.cased[r]) for r in new)
    return [
        (table.cased[name], forms, table.cased[table.families[name]])
        for name, forms in members.items()
    ]


def main() -> None:
    options = parse_fold_options(__doc__)
    data = open_datasets(options)
    kinds = defaultdict(list, {config.lang: list(options.folds) for config in DEFAULT_SET})
    for lang in list_wordfreq_languages() if options.ship else []:
        kinds[lang].append("nothing")
    fits = Fits(data)
    Parallel(-1)(
        [
            delayed(precompute_forms)(
                data, lang, {kind: fits.for_language(lang, kind) for kind in items}
            )
            for lang, items in kinds.items()
        ]
    )


if __name__ == "__main__":
    main()

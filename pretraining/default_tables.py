"""Build the default tables that ship, or with --folds those that give the published figures.

Each starts from its language's commonest forms: run `precompute` first, with the same options.
"""

from collections import defaultdict
from dataclasses import replace
from hashlib import sha256

import numpy as np
from joblib import Parallel, delayed

from spacy_unsuplemma.induction.clusters import to_table
from spacy_unsuplemma.induction.paradigms import induce
from spacy_unsuplemma.induction.scorer.stages import SHIPPED
from spacy_unsuplemma.io.writing import write_bytes
from spacy_unsuplemma.model.table import Table
from spacy_unsuplemma.settings import resolve_settings
from spacy_unsuplemma.sources.combine import combine
from spacy_unsuplemma.sources.vocabulary import Vocabulary
from spacy_unsuplemma.store.defaults import DIRECTORY
from spacy_unsuplemma.training import describe_method

from .configs import DEFAULT_SET, SIZE, parse_fold_options, read_sources
from .datasets import Datasets, get_list_code, list_wordfreq_languages, open_datasets
from .folds import THRESHOLD, get_default_table_path, load_default_sources, load_fold_scorer
from .packing import pack_table
from .precompute import WITH_VECTORS

# The largest pipelines have this many keys. Floret vectors have none, and are computed on demand.
VECTOR_COUNT = 500_000
FLORET_LANGUAGES = "fi", "hr", "sl", "sv"


def add_vectors(vocabulary: Vocabulary, with_vectors: Vocabulary) -> Vocabulary:
    """Give each form its vector and usual spelling from `with_vectors`, which has other forms."""
    assert with_vectors.vectors is not None and with_vectors.borrowed is not None
    normalize, other_forms = (
        vocabulary.normalizer,
        map(with_vectors.normalizer, vocabulary.spellings),
    )
    rows = np.array([with_vectors.rows.get(form, -1) for form in other_forms])
    spellings = list(vocabulary.spellings)
    for index in np.flatnonzero(rows >= 0).tolist():
        if normalize(spelling := with_vectors.spellings[rows[index]]) == vocabulary.forms[index]:
            spellings[index] = spelling
    return replace(
        vocabulary,
        spellings=spellings,
        vectors=with_vectors.vectors[rows] * (rows >= 0)[:, None],
        borrowed=with_vectors.borrowed[rows],
    )


def build_tables(data: Datasets, lang: str, kinds: list[str]) -> None:
    """Write a table into the work directory for each kind of fold in `kinds`."""
    with_vectors = None
    if lang in WITH_VECTORS:
        size = SIZE if lang in FLORET_LANGUAGES else VECTOR_COUNT
        with_vectors = combine(lang, read_sources(data, lang, "vectors", size), 2 * size)
    for kind in kinds:
        vocabulary = combine(lang, load_default_sources(data, lang, SIZE, kind), SIZE)
        if with_vectors:
            vocabulary = add_vectors(vocabulary, with_vectors)
        scorer = load_fold_scorer(data, lang, kind)
        meta = describe_method(resolve_settings(), scorer) | {"head_size": len(vocabulary.known)}
        table = to_table(vocabulary, induce(vocabulary, THRESHOLD, scorer), meta)
        write_bytes(path := get_default_table_path(data, lang, kind), table.data)
        print(f"Wrote {path}", flush=True)


def write_shipped_table(data: Datasets, lang: str) -> None:
    table = Table.read(get_default_table_path(data, lang, "nothing"))
    packed = pack_table(table, sha256(SHIPPED.read_bytes()).hexdigest())
    write_bytes(DIRECTORY / f"{get_list_code(lang)}.bin", packed)


def main() -> None:
    options = parse_fold_options(__doc__)
    data = open_datasets(options)
    shipped = list_wordfreq_languages() if options.ship else []
    kinds = defaultdict(list, {config.lang: list(options.folds) for config in DEFAULT_SET})
    for lang in shipped:
        kinds[lang].append("nothing")
    Parallel(-1)(delayed(build_tables)(data, lang, kinds[lang]) for lang in kinds if kinds[lang])
    Parallel(-1)(delayed(write_shipped_table)(data, lang) for lang in shipped)


if __name__ == "__main__":
    main()

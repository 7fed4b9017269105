"""Dataset configs: each pairs a source with gold lemmas. Also assigns languages to folds."""

import csv
import hashlib
from argparse import Namespace
from collections import Counter
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import joblib
import numpy as np

import spacy_unsuplemma
from spacy_unsuplemma.evaluation.treebank import Treebank
from spacy_unsuplemma.induction.features.contexts import with_context_vectors
from spacy_unsuplemma.induction.paradigms import HEAD_FORMS
from spacy_unsuplemma.io.reading import open_text
from spacy_unsuplemma.io.writing import replace_atomically
from spacy_unsuplemma.settings import DEFAULT_VOCAB_SIZE
from spacy_unsuplemma.sources.loading import load_sources
from spacy_unsuplemma.sources.text import Corpus
from spacy_unsuplemma.sources.vocabulary import Source, Vocabulary
from spacy_unsuplemma.store.installed import find_wordfreq_file
from spacy_unsuplemma.training import usable_vocabulary

from .datasets import FAMILIES, PIPELINES, Datasets, get_dataset_files, list_treebanks, make_parser
from .embeddings import load_embeddings

SIZE = DEFAULT_VOCAB_SIZE["paradigms"]
FOLD_COUNT = 4
# The words that `sample` draws from wordfreq's list, and the dimensions that `narrow` keeps.
SAMPLE_WORDS = 200_000
NARROW = 24
# Each language is also pretrained on with its text truncated to this many tokens.
SHORT_TEXT = 7000


@dataclass(frozen=True)
class DatasetConfig:
    """`source` is a listed text or list, or one of these.

    own       the treebank's words, without its lemmas
    wordfreq  wordfreq's list
    sample    the counts that a book would give, drawn from that list
    vectors   spaCy's vectors, with that list
    embeddings  that list, with a language model's vectors for its commonest words
    narrow    the same, cut down to a few dimensions
    """

    gold: str
    source: str
    size: int = SIZE
    words: int | None = None  # truncates a text to this many tokens

    @property
    def lang(self) -> str:
        return get_dataset_files(self.gold)[0]["language"]

    @property
    def name(self) -> str:
        return self.gold.split("/")[1]

    def load_vocabulary(self, data: Datasets) -> Vocabulary:
        """Reading is slow, so the result is cached under a hash of the readers' code."""
        name = f"{self} {_hash_reader_code()}"
        path = data.work / "vocabularies" / hashlib.sha256(name.encode()).hexdigest()[:16]
        if not path.exists():
            vocabulary = with_context_vectors(
                usable_vocabulary(self.lang, self.load_sources(data), self.size)
            )
            with replace_atomically(path) as temporary_path:
                joblib.dump(vocabulary, temporary_path)
        return joblib.load(path, mmap_mode="r")

    def load_sources(self, data: Datasets) -> list[Source]:
        if self.source != "own" and not self.source.startswith("text/"):
            return read_sources(data, self.lang, self.source, self.size)
        files = data.get_files(self.gold if self.source == "own" else self.source)
        [text] = load_sources(self.lang, self.size, text=Corpus(files), jobs=1)
        return [_truncate_text(text, self.words) if self.words else text]

    def load_treebank(self, data: Datasets) -> Treebank:
        if self.gold.startswith("unimorph/"):
            return read_inflection_tables(data.get_file(self.gold))
        return data.load_treebank(self.gold)


def read_sources(data: Datasets, lang: str, source: str, size: int) -> list[Source]:
    if source.startswith("counts/"):
        return load_sources(lang, size, counts=data.get_file(source))
    if source in ("vectors", "narrow"):
        *counted, found = load_sources(lang, size, vectors=data.get_pipeline(lang))
        if source == "narrow":
            assert found.vectors is not None
            matrix = found.vectors[found.rows]
            axes = np.linalg.eigh(np.cov(matrix[:10_000].T))[1][:, -NARROW:].astype("f")
            found = replace(found, vectors=matrix @ axes, rows=np.arange(len(matrix)))
        return [*counted, found]
    [wordlist] = load_sources(lang, size)
    if source == "sample":
        expected = SAMPLE_WORDS * wordlist.counts / wordlist.counts.sum()
        return [replace(wordlist, counts=np.random.default_rng(0).poisson(expected) * 1.0)]
    return [wordlist, load_embeddings(wordlist)] if source == "embeddings" else [wordlist]


def _truncate_text(text: Source, words: int) -> Source:
    assert text.sequence is not None
    sequence = text.sequence[: np.searchsorted(np.cumsum(text.sequence >= 0), words) + 1]
    counts = np.bincount(sequence[sequence >= 0], minlength=len(text.words))
    return replace(text, sequence=sequence, counts=counts * 1.0)


@cache
def _hash_reader_code() -> str:
    package = Path(spacy_unsuplemma.__file__).parent
    parts = (
        "formats/*.py",
        "io/*.py",
        "sources/*.py",
        "text/*.py",
        "induction/sanity.py",
        "induction/*/contexts.py",
    )
    files = sorted(file for part in parts for file in package.glob(part))
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()


def read_inflection_tables(path: Path) -> Treebank:
    """Read UniMorph's distinct pairs of form and lemma."""
    with open_text(path) as file:
        rows = [row for row in csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE) if row]
    pairs = dict.fromkeys((form, lemma) for lemma, form, _ in rows)
    forms, lemmas = map(list, zip(*pairs, strict=True))
    return Treebank(path.name, forms, lemmas, ["X"] * len(forms))


def _find_dataset(name: str) -> str:
    return f"ud-2.3/{name}" if get_dataset_files(f"ud-2.3/{name}") else f"ud-wide/{name}"


SMALL = [DatasetConfig(name, "own") for name in list_treebanks("ud-wide")]
DEFAULT_SET = [
    DatasetConfig(_find_dataset(name), "wordfreq")
    for name in """ar_pud bg_btb ca_ancora cs_cac da_ddt de_gsd en_ewt es_ancora fa_seraji fi_tdt
    fr_gsd he_iahltwiki hi_pud hr_set hu_szeged id_pud is_modern it_isdt lv_lvtb no_bokmaal pl_lfg
    pt_bosque ru_gsd sk_snk uk_iu ur_udtb""".split()
]
_OTHER = {"et": "counts/et-subtitles-50k", "la": "text/la-library", "nn": "text/nn-novels"}
# The paper's treebanks and four more, each from the best source that we have. Korean's lemmas are
# not words, so it is not scored.
BEST_SOURCE = [
    DatasetConfig(name, "vectors" if lang in PIPELINES else _OTHER.get(lang, "wordfreq"))
    for name in list_treebanks("ud-2.3")
    if (lang := get_dataset_files(name)[0]["language"]) != "ko"
]
UNIMORPH = [
    DatasetConfig("unimorph/swc", "text/sw-new-testament"),
    DatasetConfig("unimorph/zul", "text/zu-new-testament"),
    DatasetConfig("unimorph/tgl", "wordfreq"),
    DatasetConfig("unimorph/ind", "wordfreq"),
]
# Each with about its number of words.
TEXTS = {
    DatasetConfig("ud-2.3/cs_cac", "text/cs-novels"): 5_600_000,
    DatasetConfig("ud-2.3/hu_szeged", "text/hu-novels"): 6_800_000,
    DatasetConfig("ud-2.3/la_proiel", "text/la-library"): 13_700_000,
    DatasetConfig("ud-2.3/no_nynorsk", "text/nn-novels"): 600_000,
    DatasetConfig("ud-2.3/uk_iu", "text/uk-novels"): 1_900_000,
    DatasetConfig("ud-2.3/uk_iu", "text/uk-new-testament"): 100_000,
    DatasetConfig("ud-2.3/lv_lvtb", "text/lv-new-testament"): 100_000,
    DatasetConfig("ud-wide/wo_wtb", "text/wo-new-testament"): 100_000,
}


def _list_pretraining_configs() -> list[DatasetConfig]:
    """Pair every treebank under CC BY-SA with every kind of source that exists for it."""
    names = [*list_treebanks("ud-2.3"), *list_treebanks("ud-2.16"), *list_treebanks("ud-wide")]
    configs = [
        DatasetConfig(n, "own")
        for n in names
        if get_dataset_files(n)[0]["licence"].startswith("CC BY-SA")
    ]
    by_language = {config.lang: config for config in configs}.values()
    # The network mostly runs on the head of a vocabulary, but must also see long vocabularies.
    sizes = HEAD_FORMS, HEAD_FORMS, 15_000, HEAD_FORMS, 100_000
    for index, config in enumerate(t for t in by_language if find_wordfreq_file(t.lang)):
        configs.append(replace(config, source="wordfreq", size=sizes[index % 5]))
        if index % 3 == 0:
            configs.append(replace(config, source="sample"))
        if config.lang in PIPELINES:
            configs.append(replace(config, source="vectors", size=sizes[(index + 1) % 5]))
            if index % 3 == 1:
                configs.append(replace(config, source="narrow", size=sizes[2]))
        else:
            configs.append(replace(config, source="embeddings", size=sizes[0]))
    return [
        *configs,
        *(replace(config, words=SHORT_TEXT) for config in by_language),
        DatasetConfig("ud-2.3/cs_cac", "text/cs-novels", HEAD_FORMS),
        DatasetConfig("ud-2.3/no_nynorsk", "text/nn-novels"),
        DatasetConfig("ud-2.16/lv_lvtb", "text/lv-new-testament"),
        DatasetConfig("ud-wide/la_llct", "text/la-library", HEAD_FORMS),
        DatasetConfig("ud-wide/wo_wtb", "text/wo-new-testament"),
        *UNIMORPH[:3],  # not Indonesian, whose tables were also SIGMORPHON 2021's
    ]


PRETRAINING_CONFIGS = _list_pretraining_configs()


def _assign_folds(groups: dict[str, str]) -> dict[str, int]:
    """Assign each group of languages to a fold, balancing the number of pretraining configs."""
    load = Counter(groups[config.lang] for config in PRETRAINING_CONFIGS)
    folds: dict[str, int] = {}
    totals: Counter[int] = Counter()
    family_totals: Counter[tuple[str, int]] = Counter()
    for lang in sorted(groups, key=lambda lang: (-load[groups[lang]], lang)):
        group, family = groups[lang], FAMILIES[lang]
        if group not in folds:
            fold = min(range(FOLD_COUNT), key=lambda f: (family_totals[family, f], totals[f]))
            folds[group] = fold
            totals[fold] += load[group] + 1
            family_totals[family, fold] += load[group] + 1
    return {lang: folds[group] for lang, group in groups.items()}


# The two Norwegians count as one language.
SAME_LANGUAGE = {"nn": "nb"}
# A language is scored with the weights that left out its fold.
FOLDS = {
    "language": _assign_folds({lang: SAME_LANGUAGE.get(lang, lang) for lang in FAMILIES}),
    "family": _assign_folds(FAMILIES),
}


def parse_fold_options(description: str | None) -> Namespace:
    """`ship` is true to pretrain the shipped weights, and `folds` lists the kinds of fold."""
    parser = make_parser(description)
    parser.add_argument("--folds", nargs="*", choices=list(FOLDS), help="both kinds by default")
    parser.add_argument("--ship", action="store_true", help="with --folds, also make what ships")
    options = parser.parse_args()
    options.ship |= options.folds is None
    options.folds = [] if options.folds is None else options.folds or list(FOLDS)
    return options


def get_fold_scorer_path(data: Datasets, left_out: str, fold: int) -> Path:
    return data.work / f"scorer-{left_out}-{fold}.npz"


def get_fold_teacher_path(data: Datasets, left_out: str, fold: int) -> Path:
    return data.work / f"teacher-{left_out}-{fold}.npz"

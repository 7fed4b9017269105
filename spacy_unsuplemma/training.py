"""From sources to a model."""

import math
import os
import sys
from collections.abc import Callable, Mapping
from dataclasses import asdict, replace
from functools import cached_property, partial
from inspect import signature
from itertools import chain
from pathlib import Path
from typing import Any

lazy from spacy.language import Language

from .errors import UnsupLemmaError
from .formats.headwords import list_headword_files
from .induction import paradigms
from .induction.clusters import Clusters, to_table
from .induction.sanity import vectors_show_inflection
from .induction.scorer.stages import Scorer, load_scorer
from .induction.teaching.stage import teach, usable_lessons
from .io.overlap import check_no_overlap
from .io.paths import EMPTY_PATH_MESSAGE, Paths, StrPath, expand_paths, parse_paths
from .io.reading import Encoding
from .lemmatizer import Lemmatizer
from .model.changes import say_what_changed
from .model.overrides import apply_overrides
from .model.table import Table
from .progress import logger, show_progress
from .settings import Settings, resolve_settings
from .sources.combine import combine
from .sources.default_table import make_head_source, restore_spellings
from .sources.loading import GENERAL_VECTORS, load_sources
from .sources.overrides import Overrides, load_overrides
from .sources.supervision import Supervision, add_supervision, match_source_spelling
from .sources.supervision_files import SupervisionReader
from .sources.text import Corpus
from .sources.vocabulary import Source, Vocabulary
from .store.defaults import find_default_file, load_default_table
from .store.model_files import list_pipeline_files, list_vector_files
from .store.pipeline import check_output, save_model
from .text.languages import parse_language
from .text.orthography import STANDARD, Orthography, detect_letters, parse_letters
lazy from .induction import paper


class Trainer:
    """Checks the options of `unsuplemma train`, and reads each file once for any number of fits."""

    def __init__(
        self,
        lang: str,
        output: StrPath | None = None,
        *,
        vectors: StrPath | Language | None = None,
        text: Paths | None = None,
        counts: StrPath | None = None,
        examples: Paths | None = None,
        headwords: Paths | None = None,
        letters: str | None = None,
        case_sensitive: bool = False,
        method: str = "paradigms",
        threshold: float | None = None,
        vocab_size: int | None = None,
        overrides: Overrides | None = None,
        similarity: str | None = None,
        stem_length: int | None = None,
        encoding: Encoding = None,
        input_format: str | None = None,
        field: str | None = None,
        jobs: int = -1,
    ) -> None:
        lang = parse_language(lang)
        settings = resolve_settings(method, threshold, vocab_size, similarity, stem_length)
        if settings.similarity and "cos" in settings.similarity and vectors is None:
            raise UnsupLemmaError(
                "The paper's method needs vectors. Add --vectors, or drop --method."
            )
        if jobs == 0:
            raise UnsupLemmaError(
                "--jobs must not be 0. Give a number of workers, or -1 for all cores."
            )
        # Mistakes that are quick to find come before the long work.
        texts, lists = parse_paths("text", text), parse_paths("headwords", headwords)
        example_paths = parse_paths("examples", examples)
        files = [
            *texts,
            *example_paths,
            *parse_paths("counts", counts),
            *parse_paths("overrides", None if isinstance(overrides, Mapping) else overrides),
            *chain.from_iterable(map(list_headword_files, lists)),
        ]
        if vectors == "":
            raise UnsupLemmaError(EMPTY_PATH_MESSAGE)
        for option, value in ("--input-format", input_format), ("--field", field):
            if value is not None and not texts:
                raise UnsupLemmaError(f"{option} applies to --text. Add that, or drop it.")
        if (example_paths or lists) and settings.method == "paper":
            raise UnsupLemmaError(
                "The paper's method cannot learn from --examples or --headwords. Drop --method, "
                "or give the words as --overrides."
            )
        self.input_paths = [*files, *list_vector_files(vectors)]
        self._output = None if output is None else Path(output)
        check_no_overlap(
            self.input_paths, list_pipeline_files(self._output) if self._output else []
        )
        if self._output:
            check_output(self._output)

        corpus = Corpus(texts, encoding, input_format, field) if texts else None
        orthography = Orthography(_choose_letters(letters, corpus), case_sensitive)
        self._overrides = {} if overrides is None else load_overrides(overrides, lang, orthography)
        self._reader = SupervisionReader(lang, expand_paths(example_paths), lists, orthography)
        self.supervision, self._settings = self._reader.build(), settings
        # A default table would overrule another threshold or orthography.
        has_own_source = bool(texts or counts) or vectors is not None
        has_defaults = replace(settings, vocab_size=0) == replace(resolve_settings(), vocab_size=0)
        is_default = has_defaults and not (has_own_source or any(orthography))
        has_table = is_default and find_default_file(lang)
        self._default_table = load_default_table(lang) if has_table else None
        self._lang, self._orthography = lang, orthography
        self._load_sources = partial(
            load_sources,
            lang,
            settings.vocab_size,
            Path(vectors) if isinstance(vectors, os.PathLike) else vectors,
            corpus,
            Path(counts) if counts else None,
            encoding,
            jobs,
            GENERAL_VECTORS if settings.method == "paradigms" else math.inf,
            self.supervision,
            orthography,
        )

    def fit(self, answers: Path | None = None) -> Table:
        """`answers` is one more reviewed sheet, which may change between calls."""
        supervision = self._reader.build_with_answers(answers) if answers else self.supervision
        if self._default_table and not supervision and self._settings == resolve_settings():
            table = self._default_table
        else:
            learner = self._learner
            with show_progress("Training"):
                table = learner.fit(supervision)
        if self._overrides:
            baseline, table = table, apply_overrides(table, self._overrides)
            say_what_changed("overrides", baseline, table, len(baseline.forms))
        return table

    @property
    def vocabulary(self) -> Vocabulary:
        return self._learner.vocabulary

    @cached_property
    def _learner(self) -> Learner:
        sources, default_table = self._load_sources(), self._default_table
        return Learner(self._lang, sources, self._settings, None, default_table, self._orthography)

    def save(self, table: Table) -> None:
        if self._output:
            save_model(table, self._output)


def _copy_parameters[**P](
    source: Callable[P, object],
) -> Callable[[Callable[..., Lemmatizer]], Callable[P, Lemmatizer]]:
    def decorate(function: Any) -> Any:
        function.__signature__ = signature(source).replace(return_annotation=Lemmatizer)
        return function

    return decorate


@_copy_parameters(Trainer)
def train(*arguments: Any, **options: Any) -> Lemmatizer:
    """Learn a lemmatizer, and with `output` save it as a spaCy pipeline.

    The options are those of `unsuplemma train`. `vectors` may also be a loaded pipeline.
    """
    trainer = Trainer(*arguments, **options)
    trainer.save(table := trainer.fit())
    return Lemmatizer(table)


def _choose_letters(given: str | None, corpus: Corpus | None) -> str:
    if given is not None or corpus is None:
        return parse_letters(given or "")
    if letters := detect_letters(corpus.head):
        logger.info(
            f"The text uses {' '.join(letters)} inside words, so the model counts "
            f"{'these as letters' if letters[1:] else 'it as a letter'}. --letters sets others, "
            "and --letters '' none."
        )
    return letters


def describe_method(settings: Settings, scorer: Scorer | None) -> dict[str, Any]:
    """Return what a table's metadata records of how it was trained."""
    recorded = {name: value for name, value in asdict(settings).items() if value is not None}
    meta = {"method": recorded.pop("method"), "settings": recorded}
    return meta | {"scorer_treebanks": scorer.about["treebanks"]} if scorer else meta


class Learner:
    """Clusters the sources once. With a `default_table`, it keeps that one's commonest clusters."""

    def __init__(
        self,
        lang: str,
        sources: list[Source],
        settings: Settings,
        scorer: Scorer | None = None,
        default_table: Table | None = None,
        orthography: Orthography = STANDARD,
    ) -> None:
        self._settings, self._default_table = settings, default_table
        self._scorer = None if settings.method == "paper" else scorer or load_scorer()
        if default_table:
            sources = [*sources, *filter(None, [make_head_source(default_table)])]
        if self._scorer:
            self.vocabulary = usable_vocabulary(lang, sources, settings.vocab_size, orthography)
        else:
            self.vocabulary = combine(lang, sources, settings.vocab_size, True, orthography)

    @cached_property
    def _clusters(self) -> Clusters:
        vocabulary, settings = self.vocabulary, self._settings
        if self._scorer:
            return paradigms.induce(vocabulary, settings.threshold, self._scorer)
        assert settings.similarity and settings.stem_length
        logger.info(f"Clustering {len(vocabulary):,} forms")
        return paper.induce(
            vocabulary, settings.threshold, settings.stem_length, settings.similarity
        )

    def fit(self, supervision: Supervision | None) -> Table:
        vocabulary, clusters, default_table = self.vocabulary, self._clusters, self._default_table
        meta = describe_method(self._settings, self._scorer)
        if supervision:
            supervision = match_source_spelling(supervision, vocabulary)
            supervision = usable_lessons(vocabulary, clusters, supervision)
        table = to_table(restore_spellings(vocabulary, default_table), clusters, meta)
        if supervision:
            extended, clusters = teach(
                add_supervision(vocabulary, supervision), clusters, supervision
            )
            extended = restore_spellings(extended, default_table, supervision)
            unsupervised_table, table = table, to_table(extended, clusters, meta)
            say_what_changed(table.taught_by, unsupervised_table, table, len(vocabulary))
        elif self._scorer and not clusters.is_inflected:
            logger.warning(
                f"The source has {len(vocabulary):,} distinct words and is too small, or too "
                "little inflected, to learn from. The model leaves words alone."
            )
        return table.store_oov_rules()


def build_table(
    lang: str,
    sources: list[Source],
    settings: Settings,
    scorer: Scorer | None = None,
    supervision: Supervision | None = None,
) -> Table:
    return Learner(lang, sources, settings, scorer).fit(supervision)


def usable_vocabulary(
    lang: str, sources: list[Source], size: int, orthography: Orthography = STANDARD
) -> Vocabulary:
    """The vocabulary of the sources, less any vectors that would only mislead."""
    vocabulary = combine(lang, sources, size, orthography=orthography)
    if vocabulary.vectors is None or vectors_show_inflection(vocabulary):
        return vocabulary
    logger.warning("The vectors show nothing about inflection, so they are left out.")
    # Their order of words is as little to be trusted as their values, unless it is all there is.
    counted = [source for source in sources if source.kind != "vectors"]
    if not counted:
        return replace(vocabulary, vectors=None)
    return combine(lang, counted, size, orthography=orthography)


def train_from_pipeline(lang: str, nlp: Language) -> Table:
    """Build the table of a component whose only source is its pipeline's vectors."""
    # Not logged, because a library user must see why the first call is slow.
    print(f"unsuplemma: building a table for '{lang}' from the pipeline's vectors", file=sys.stderr)
    settings = resolve_settings()
    sources = load_sources(lang, settings.vocab_size, nlp, wordlist_from=0)
    return build_table(lang, sources, settings)

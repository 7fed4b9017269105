"""The `unsup_lemmatizer` pipeline component. Every `spacy.blank()` imports this: keep it light."""

import configparser
import weakref
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry
from spacy.vocab import Vocab
from thinc.api import Config

from .errors import UnsupLemmaError
from .evaluation.spacy_scorer import score_clusters
from .extensions import attributes
from .io.writing import write_bytes, write_text
from .lemmatizer import Lemmatizer, check_level, override_labels
from .model.table import COMPONENT, FILE_NAME, Table
from .store.cache import load_cached, make_pipeline_key
from .store.discovery import find_language_table, load_table, log_table, raise_no_model_error
from .text.languages import check_language
lazy from .store.pipeline import add_licence
lazy from .training import train_from_pipeline

# Settings that are saved with the table: on disk as NAME.txt, and in bytes as a line before it.
# - extension: that of a further component, since loading may reorder the components.
# - overrides: a checksum of the setting that the table reflects. Its file may be gone.
SAVED_SETTINGS = "extension", "overrides"
LEMMA = "token.lemma"


@registry.scorers("spacy_unsuplemma.scorer.v1")
def make_scorer() -> Callable[..., dict[str, Any]]:
    return score_clusters


class UnsupLemmatizer(Pipe):
    def __init__(
        self,
        nlp: Language,
        name: str = COMPONENT,
        *,
        model: str | None = None,
        use_vectors: bool = False,
        level: str = "lemma",
        extension: str | None = None,
        overrides: str | dict[str, str] | None = None,
        set_lemma: bool | None = None,
        overwrite: bool = False,
        scorer: Callable[..., dict[str, Any]] | None = score_clusters,
    ) -> None:
        check_level(level)
        if isinstance(overrides, dict):
            _check_config_mapping(overrides)
        self._name, self._overrides = name, overrides
        self.level = level
        self._configured_set_lemma, self.set_lemma = set_lemma, bool(set_lemma)
        self.overwrite = overwrite
        self.scorer = scorer
        if model and use_vectors:
            raise UnsupLemmaError(
                "`model` and `use_vectors` name two tables. Set only one of them."
            )
        self._model, self._use_vectors = model, use_vectors
        self._lang = nlp.lang or "xx"
        self._lemmatizer: Lemmatizer | None = None
        # The pipeline's vectors may be needed until there is a table: `spacy.load` brings one
        # after calling the factory. From then on, a sourced component must let its pipeline go.
        self._nlp: Language | None = nlp
        self._home: weakref.ref[Language] | None = weakref.ref(nlp)
        self._configured_extension = extension
        self._extension = attributes.extension(attributes.DEFAULT_NAME)
        self._choose_extension()

    @property
    def name(self) -> str:
        return self._name

    @name.setter
    def name(self, name: str) -> None:
        """spaCy sets this whenever the pipeline's components change, and has no other such hook."""
        self._name = name
        self._update_assigned_attributes()

    def _update_assigned_attributes(self) -> None:
        """Decide whether to set lemmas, and record what is written for `nlp.analyze_pipes`."""
        nlp = self._home() if self._home else None
        if nlp is None or dict(nlp.components).get(self.name) is not self:
            return
        if self._configured_set_lemma is None:
            self.set_lemma = self.level == "lemma" and not any(
                pipe._configured_set_lemma
                if isinstance(pipe, UnsupLemmatizer)
                else LEMMA in nlp.get_pipe_meta(name).assigns
                for name, pipe in nlp.pipeline
            )
        assigns = _list_attributes(self.extension) + [LEMMA] * self.set_lemma
        nlp._pipe_meta[self.name] = replace(nlp.get_pipe_meta(self.name), assigns=assigns)

    @property
    def extension(self) -> str:
        """The name of the token attribute that this component writes."""
        return self._extension.name

    @property
    def cfg(self) -> dict[str, Any]:
        """What spaCy passes to the scorer."""
        return {"extension": self.extension}

    @property
    def lemmatizer(self) -> Lemmatizer:
        return self._lemmatizer or self._use(override_labels(self._find_table(), self._overrides))

    def _find_table(self) -> Table:
        lang, nlp = self._lang, self._nlp
        if self._model:
            return load_table(self._model)
        if not self._use_vectors and (table := find_language_table(lang)):
            return table
        if nlp is not None and 0 not in nlp.vocab.vectors.shape:
            key = make_pipeline_key(lang, nlp)
            table = load_cached(lang, key, lambda: train_from_pipeline(lang, nlp))
            return log_table("a table from the pipeline's vectors", table)
        if self._use_vectors:
            raise UnsupLemmaError(
                "`use_vectors` is set, but the pipeline has no vectors. Load an md or lg pipeline, "
                "or remove that setting."
            )
        raise_no_model_error(lang)

    def _use(self, table: Table) -> Lemmatizer:
        check_language("The model", table.lang, self._lang)
        self._lemmatizer, self._nlp = Lemmatizer(table, self.level), None
        return self._lemmatizer

    def _choose_extension(self, saved: str | None = None) -> None:
        name = saved if self._configured_extension is None else self._configured_extension
        nlp = self._home() if self._home else None
        if nlp is None:
            self._extension = attributes.extension(name or self.extension)
            return
        if name is None:
            others = [pipe for _, pipe in nlp.components if pipe is not self]
            taken = {pipe.extension for pipe in others if isinstance(pipe, UnsupLemmatizer)}
            is_free = attributes.DEFAULT_NAME not in taken
            name = attributes.DEFAULT_NAME if is_free else f"{self.name}_cluster"
        self._extension.labelers(nlp.vocab).discard(self)
        self._extension = attributes.extension(name)
        self._extension.labelers(nlp.vocab).add(self)
        self._update_assigned_attributes()

    def was_removed(self, vocab: Vocab) -> bool:
        """Whether this component was made for the pipeline of `vocab`, and is not in it now."""
        nlp = self._home() if self._home else None
        return bool(nlp and nlp.vocab is vocab and all(p is not self for _, p in nlp.components))

    def __call__(self, doc: Doc) -> Doc:
        extension = self._extension
        labelers = extension.labelers(doc.vocab)
        labeler = labelers.of(self)
        if doc.user_data and (earlier := extension.stored_keys(doc)):
            if labelers.disagree():
                raise UnsupLemmaError(
                    f"The component {self.name!r} would replace another component's labels in "
                    f"token._.{self.extension}. Give it a name of its own in its `extension` "
                    "setting; to change that of a sourced component, add it anew with `model`."
                )
            for key in earlier:
                del doc.user_data[key]
        extension.store(doc, labeler, self.set_lemma, self.overwrite)
        return doc

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]] | None = None,
        *,
        nlp: Language | None = None,
        model: str | None = None,
    ) -> None:
        """Find the table, or take the one that `model` names."""
        if model:
            self._model, self._lemmatizer = model, None
        self.lemmatizer  # noqa: B018

    def _get_saved_settings(self) -> dict[str, str]:
        saved = {} if self.extension == attributes.DEFAULT_NAME else {"extension": self.extension}
        if self._overrides is not None:
            saved["overrides"] = sha256(str(self._overrides).encode()).hexdigest()[:16]
        return saved

    def _load_saved(self, table: Table, saved: dict[str, str]) -> UnsupLemmatizer:
        is_applied = saved.get("overrides") == self._get_saved_settings().get("overrides")
        self._use(table if is_applied else override_labels(table, self._overrides))
        self._choose_extension(saved.get("extension"))
        return self

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        lines = (f"{name} {value}\n" for name, value in self._get_saved_settings().items())
        return "".join(lines).encode() + self.lemmatizer.table.data

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> UnsupLemmatizer:
        saved = {}
        for name in SAVED_SETTINGS:
            if data.startswith(prefix := f"{name} ".encode()):
                line, _, data = data.removeprefix(prefix).partition(b"\n")
                saved[name] = line.decode()
        return self._load_saved(Table(data), saved)

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        table, saved = self.lemmatizer.table, self._get_saved_settings()
        write_bytes(Path(path, FILE_NAME), table.data)
        for name in SAVED_SETTINGS:
            if name in saved:
                write_text(Path(path, f"{name}.txt"), saved[name])
            else:
                Path(path, f"{name}.txt").unlink(missing_ok=True)
        add_licence(Path(path).parent, self.name, table)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> UnsupLemmatizer:
        files = (Path(path, f"{name}.txt") for name in SAVED_SETTINGS)
        saved = {file.stem: file.read_text("utf-8").strip() for file in files if file.is_file()}
        return self._load_saved(Table.read(Path(path, FILE_NAME)), saved)

    def __reduce__(self) -> tuple[Any, ...]:
        found: dict[str, Any] = {"_lemmatizer": self.lemmatizer, "_nlp": None, "_home": None}
        return _restore, (self.__dict__ | found,)


def _list_attributes(extension: str) -> list[str]:
    return [f"token._.{extension}", f"span._.{extension}s", f"doc._.{extension}s"]


def _check_config_mapping(overrides: dict[str, str]) -> None:
    """A saved pipeline would not load if its config.cfg could not express `overrides`."""
    config = Config({"overrides": overrides})
    with suppress(ValueError, configparser.Error):
        if Config().from_str(config.to_str(interpolate=False)) == config:
            return
    raise UnsupLemmaError(
        "`overrides` has an entry that spaCy's config cannot store, such as a form with '=' or "
        "':'. Give the path of a file of overrides instead."
    )


def _restore(state: dict[str, Any]) -> UnsupLemmatizer:
    component = UnsupLemmatizer.__new__(UnsupLemmatizer)
    component.__dict__.update(state)
    return component


@Language.factory(
    COMPONENT,
    assigns=[*_list_attributes(attributes.DEFAULT_NAME), LEMMA],
    default_config={
        "model": None,
        "use_vectors": False,
        "level": "lemma",
        "extension": None,
        "overrides": None,
        "set_lemma": None,
        "overwrite": False,
        "scorer": {"@scorers": "spacy_unsuplemma.scorer.v1"},
    },
    default_score_weights={
        "lemma_cluster_v": 0.0,  # training never changes it
        "lemma_cluster_homogeneity": None,
        "lemma_cluster_completeness": None,
    },
)
def make_unsup_lemmatizer(
    nlp: Language,
    name: str,
    model: str | None,
    use_vectors: bool,
    level: str,
    extension: str | None,
    overrides: str | dict[str, str] | None,
    set_lemma: bool | None,
    overwrite: bool,
    scorer: Callable[..., dict[str, Any]] | None,
) -> UnsupLemmatizer:
    return UnsupLemmatizer(
        nlp,
        name,
        model=model,
        use_vectors=use_vectors,
        level=level,
        extension=extension,
        overrides=overrides,
        set_lemma=set_lemma,
        overwrite=overwrite,
        scorer=scorer,
    )

"""From a word to its label."""

import os
from collections.abc import Callable, Iterable
from functools import cached_property, partial, reduce
from operator import iadd, itemgetter
from typing import Any, AnyStr, NamedTuple

from .errors import UnsupLemmaError
from .model.memo import FallbackDict, Memo
from .model.oov import count_shared_letters, make_predictor
from .model.table import LEVELS, Table
from .text.normalize import may_inflect
from .text.spelling import typed_loosely
from .text.tokens import is_phrase, is_punctuation
lazy from .model.candidates import CandidateIndex
lazy from .model.overrides import apply_overrides
lazy from .model.punctuated import PunctuatedPredictor
lazy from .model.similarity import NearestForm
lazy from .sources.overrides import Overrides, load_overrides
lazy from .store.discovery import load_table

# A long text is split this much at a time, so that its words stay in the processor's cache.
BLOCK_LENGTH = 8000
# The commonest forms that the alphabet is taken from. A rarer letter only takes the slower path.
ALPHABET_SAMPLE = 1000


class LabelledToken(NamedTuple):
    """`start` and `end` are offsets in characters, as in a slice of the text."""

    text: str
    start: int
    end: int
    label: str


class Lemmatizer:
    """Labels words by a table. Two words have the same label when they are in one cluster."""

    def __init__(self, table: Table, level: str = "lemma") -> None:
        check_level(level)
        self.table = table
        self.level = level
        self.normalizer, self.tokenizer = table.normalizer, table.tokenizer
        # Subscription labels any word: a form of the table directly, and any other from a cache.
        self._labels: dict[Any, Any] = FallbackDict(Memo(self.label).__getitem__)
        self._add_labels()
        self._lower = self.normalizer.lower_word
        self._is_plain = self.normalizer.make_plain_test(table.forms[:ALPHABET_SAMPLE])
        self._is_family = level == "family"
        self._chunks = Memo(self._chunk_labels)

    @classmethod
    def load(
        cls,
        model: str | os.PathLike[str],
        *,
        level: str = "lemma",
        overrides: Overrides | None = None,
    ) -> Lemmatizer:
        """Load a model folder, an installed model package, or a language's default model.

        `overrides` is a file or a mapping that gives some forms their labels.
        """
        check_level(level)
        return cls(override_labels(load_table(model), overrides), level)

    @property
    def lang(self) -> str:
        return self.table.lang

    @property
    def fingerprint(self) -> str:
        return self.table.fingerprint

    def __call__(self, word: AnyStr) -> AnyStr:
        return self._labels[word]

    stemWord = __call__

    def stemWords(self, words: Iterable[AnyStr]) -> list[AnyStr]:
        """As in PyStemmer, a word in UTF-8 bytes gives its label in bytes."""
        if type(words) is list and len(words) > 1:
            return list(itemgetter(*words)(self._labels))  # the fastest way to look up many keys
        if isinstance(words, str | bytes):
            raise TypeError("Expected a list of words, found one string. Use stemWord or analyze.")
        return list(map(self._labels.__getitem__, words))

    def analyze(self, text: str) -> list[str]:
        """The labels of a text's tokens, less its punctuation."""
        if not isinstance(text, str):
            raise _not_text(text)
        labels: list[str] = []
        look_up, start = self._chunks.__getitem__, 0
        while (end := text.find(" ", start + BLOCK_LENGTH)) > 0:
            reduce(iadd, map(look_up, text[start:end].split()), labels)
            start = end
        return reduce(iadd, map(look_up, text[start:].split()), labels)

    def tokenize(self, text: str) -> list[LabelledToken]:
        """Return the tokens whose labels `analyze` gives, with their offsets in `text`."""
        if not isinstance(text, str):
            raise _not_text(text)
        # `tuple.__new__` avoids a Python frame for each token.
        make_token, labels = partial(tuple.__new__, LabelledToken), self._labels
        return [
            make_token((word, start, end, labels[word]))
            for word, start, end in self.tokenizer.find_words(text)
        ]

    def get_candidates(self, word: str) -> list[tuple[str, float]]:
        """Return up to three lemmas with their probabilities. The first is the word's lemma label.

        The rest of the probability is that of any other lemma.
        """
        if not isinstance(word, str):
            raise _not_text(word)
        return self._candidates.get_candidates(word, self.at_lemma_level(word))

    def forms(self, word: str) -> list[str]:
        """The word's cluster, most frequent first. A word that the table lacks comes last."""
        forms = [self.table.spellings[row] for row in self.members(word)]
        plain = self.normalizer.plain(word)
        if word not in self._labels and self.normalizer.fold(plain) not in self._labels:
            forms += dict.fromkeys([plain or word] if forms else [self(word), plain or word])
        return forms

    def members(self, word: str) -> list[int]:
        """The table's rows that have this word's label."""
        if not isinstance(word, str):
            raise _not_text(word)
        return self._members.get(self(word), [])

    def label(self, word: str) -> str:
        """Compute the word's label, without the cache."""
        labels = self._labels
        if label := labels.get(word):
            return label
        if not isinstance(word, str):
            return self._label_bytes(word)
        # Most words need no normalization beyond lowercasing, which is quick to establish.
        if self._is_plain(form := self._lower(word)):
            if form != word and (label := labels.get(form)):
                return label
            lemma = self._predict_word(form)
            if not self._is_family:
                if lemma == form:
                    return form
                if label := labels.get(lemma):
                    return label
                if self._is_plain(lemma):
                    return lemma
            return self._label_prediction(form, form, lemma)
        if not (plain := self.normalizer.plain(word)):
            return self._label_phrase(word) if is_phrase(word) else word
        if label := labels.get(form := self.normalizer.fold(plain)):
            return label
        if not form.isalpha():
            if is_phrase(word):
                return self._label_phrase(word)
            if not may_inflect(form):
                return plain
        return self._label_prediction(plain, form, self.predict(form))

    def _label_prediction(self, plain: str, form: str, lemma: str) -> str:
        """`lemma` is the predicted lemma of the OOV `form`, which the word spells as `plain`."""
        labels = self._labels
        if self._is_family:
            lemma = self._with_diacritics.get(form) or lemma
            lemma = lemma if lemma in labels else self._predict_family(lemma)
        if lemma == form:
            return plain
        if label := labels.get(lemma):
            return label
        # A generated lemma keeps the word's own ß or stress, and must lead back to itself.
        normalizer, shared = self.normalizer, count_shared_letters(form, lemma)
        for spelling in plain[: len(plain) - len(form) + shared] + lemma[shared:], lemma:
            if normalizer(label := normalizer.unfold(spelling)) == lemma:
                return label
        return plain

    def _label_phrase(self, phrase: str) -> str:
        label = self.tokenizer.replace_tokens(phrase, self.label)
        return self._labels.get(self.normalizer(label), label)

    def _label_bytes(self, word: object) -> Any:
        if not isinstance(word, bytes):
            raise _not_text(word)
        # Bytes that are not UTF-8 are no word, and come back as they were.
        return self.label(word.decode(errors="surrogateescape")).encode(errors="surrogateescape")

    def lemma(self, word: str) -> str:
        """The label in its usual case. An unknown word that stands alone keeps its own case."""
        return self.usual_case(word, self._labels[word])

    def usual_case(self, word: str, label: str) -> str:
        """Return the lemma of a word whose label is already computed."""
        if word in self._labels or (lower := self._lower(word)) in self._labels:
            return self._cased.get(label, label)
        normalizer = self.normalizer
        if self._is_plain(lower):
            return word if label == lower else self._cased.get(label, label)
        is_unchanged = label != word and label in (word.lower(), normalizer.respell(lower))
        if is_unchanged and normalizer(word) not in self._labels:
            return word
        if " " in label and is_phrase(word) and self.normalizer(label) not in self._labels:
            return self.tokenizer.replace_tokens(word, self.lemma)
        return self._cased.get(label, label)

    def predict(self, form: str) -> str:
        """Return the form of the lemma that the rules predict for a `form` that the table lacks."""
        if form.isalpha() or self.table.meta["method"] == "paper":
            return self._predict_word(form)
        return self._predict_punctuated(form)

    def _predict_family(self, lemma: str) -> str:
        """Return a form of the table in the family of the OOV `lemma`, or else `lemma`."""
        if not lemma.isalpha() or self._family_predictor is None:
            return lemma
        related = self._with_diacritics.get(lemma) or self._family_predictor(lemma)
        return related if related in self._labels else lemma

    @cached_property
    def _with_diacritics(self) -> dict[str, str]:
        """Map each spelling without diacritics to the commonest form that has them."""
        forms = reversed(self.table.forms if self._family_predictor else [])
        return {typed_loosely(form, self.lang): form for form in forms if not form.isascii()}

    def _add_labels(self) -> None:
        table, labels = self.table, self._labels
        names = map(table.spellings.__getitem__, table.heads(self.level))
        # Once it has had a key that is no string, a dictionary keeps each key's hash beside it.
        # It then finds much sooner that it lacks a string, which is most of the work for OOV words.
        labels[None] = ""
        labels.update(zip(table.forms, names, strict=True))
        del labels[None]

    @cached_property
    def _cased(self) -> dict[str, str]:
        pairs = zip(self.table.spellings, self.table.cased, strict=True)
        return {label: usual for label, usual in pairs if label != usual}

    @cached_property
    def _members(self) -> dict[str, list[int]]:
        members: dict[str, list[int]] = {}
        for row, label in enumerate(self._labels.values()):
            members.setdefault(label, []).append(row)
        return members

    @cached_property
    def at_lemma_level(self) -> Lemmatizer:
        return self if self.level == "lemma" else Lemmatizer(self.table)

    @cached_property
    def _candidates(self) -> CandidateIndex:
        return CandidateIndex(self.table)

    @cached_property
    def _predict_word(self) -> Callable[[str], str]:
        table = self.table
        if table.meta["method"] == "paper":
            return NearestForm(table.forms, table.meta["settings"])
        rules = table.get_oov_rules("lemma")
        return make_predictor(rules, self.at_lemma_level._labels, self.normalizer.fold)

    @cached_property
    def _predict_punctuated(self) -> Callable[[str], str]:
        return PunctuatedPredictor(
            self.table, self.at_lemma_level._labels, self._predict_word
        ).predict

    @cached_property
    def _family_predictor(self) -> Callable[[str], str] | None:
        if self.table.meta["method"] == "paper":
            return None
        return make_predictor(
            self.table.get_oov_rules("family"), self._labels, self.normalizer.fold
        )

    def _chunk_labels(self, chunk: str) -> tuple[str, ...]:
        if chunk.isalpha():
            return (self.label(chunk),)
        if word := self.tokenizer.get_bare_word(chunk):
            return self._chunks[word]
        tokens = self.tokenizer.split(chunk)
        return tuple(self._labels[token] for token in tokens if not is_punctuation(token))

    def __reduce__(self) -> tuple[Any, ...]:
        return Lemmatizer, (self.table, self.level)

    def __repr__(self) -> str:
        return f"<Lemmatizer {self.lang} level={self.level} fingerprint={self.fingerprint}>"


def override_labels(table: Table, overrides: Overrides | None) -> Table:
    if overrides is None:
        return table
    return apply_overrides(table, load_overrides(overrides, table.lang, table.orthography))


def _not_text(found: object) -> TypeError:
    return TypeError(f"Expected a str, found {type(found).__name__}. Convert it or leave it out.")


def check_level(level: str) -> None:
    if level not in LEVELS:
        raise UnsupLemmaError(f"There is no level {level!r}. Use 'lemma' or 'family'.")

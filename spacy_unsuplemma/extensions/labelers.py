"""The way from a Doc to the table that labels it.

A Doc knows its vocab but not its pipeline, so components leave their labelers in the vocab. They
then live as long as it does, and two languages in one process stay apart.
"""

from functools import cache
from typing import Protocol
from weakref import WeakKeyDictionary

from spacy.attrs import NORM, ORTH
from spacy.strings import StringStore
from spacy.tokens import Token
from spacy.util import get_lang_class
from spacy.vocab import Vocab

from ..lemmatizer import Lemmatizer
from ..model.memo import MAX_ENTRIES, Memo
from ..model.overrides import overridden_forms
from ..text.languages import check_language
from ..text.normalize import MAX_WORD_LENGTH


class Component(Protocol):
    @property
    def lemmatizer(self) -> Lemmatizer: ...

    def was_removed(self, vocab: Vocab) -> bool: ...


@cache
def _find_contraction_pieces(lang: str) -> frozenset[str]:
    """Return the tokens, such as `n't`, whose norm in spaCy's tokenizer may be another word."""
    exceptions = get_lang_class(lang).Defaults.tokenizer_exceptions
    return frozenset(
        token[ORTH]
        for tokens in exceptions.values()
        for token in tokens
        if len(tokens) > 1 and token.get(NORM, token[ORTH]).lower() != token[ORTH].lower()
    )


class LemmaMemo(dict[int, tuple[str, int] | None]):
    """Maps a word's hash to its label and its lemma's hash, with the bounds of a `Memo`.

    Misses take most of a cold run, so they fill `labels` directly, without its `__missing__`.
    """

    __slots__ = ("_labels", "_lemmatizer", "_pieces", "_strings")

    def __init__(self, labeler: Labeler, strings: StringStore) -> None:
        self._lemmatizer, self._labels = labeler.lemmatizer, labeler.labels
        self._pieces, self._strings = labeler.pieces, strings

    def __missing__(self, orth: int) -> tuple[str, int] | None:
        word, labels = self._strings[orth], self._labels
        if word in self._pieces:
            return None
        label = self._lemmatizer.label(word)
        lemma = self._lemmatizer.usual_case(word, label)
        entry = label, orth if lemma == word else self._strings.add(lemma)
        if len(word) <= MAX_WORD_LENGTH:
            if len(self) >= MAX_ENTRIES or len(labels) >= MAX_ENTRIES:
                self.clear()
                labels.clear()
            self[orth], labels[orth] = entry, label
        return entry


class Labeler:
    """Labels and lemmas by the hash of a token's text.

    A piece of a contraction has none there, since its label goes by the token's norm.
    """

    def __init__(self, lemmatizer: Lemmatizer, vocab: Vocab) -> None:
        check_language("The model", lemmatizer.lang, vocab.lang or lemmatizer.lang)
        self.lemmatizer = lemmatizer
        # An override of a piece wins over its norm.
        overridden, key = overridden_forms(lemmatizer.table), lemmatizer.normalizer.key
        candidates = _find_contraction_pieces(vocab.lang) if vocab.lang else ()
        self.pieces = pieces = {piece for piece in candidates if key(piece) not in overridden}
        strings, label = vocab.strings, lemmatizer.label
        self.labels: Memo[int, str] = Memo(
            lambda orth: "" if (word := strings[orth]) in pieces else label(word)
        )
        self.labels_and_lemma_hashes = LemmaMemo(self, strings)

    def get_word(self, token: Token) -> str:
        """Return the word whose label `token` has. `ca` is a piece in `can't`, but not alone."""
        word = token.text
        return token.norm_ if word in self.pieces and token.norm_ != word.lower() else word

    def get_label(self, token: Token) -> str:
        return self.labels[token.orth] or self.lemmatizer(self.get_word(token))

    def label_piece(self, token: Token) -> tuple[str, int]:
        """Return the label, and the hash of the lemma."""
        word = self.get_word(token)
        return self.lemmatizer(word), token.vocab.strings.add(self.lemmatizer.lemma(word))


class Labelers:
    """Those that write one extension on the Docs of one vocab. Usually there is one."""

    def __init__(self, vocab: Vocab) -> None:
        self._vocab = vocab
        self._of: WeakKeyDictionary[Component, Labeler | None] = WeakKeyDictionary()
        # It stays when its component is gone, for Docs that outlive their pipeline.
        self.latest: Labeler | None = None

    def add(self, component: Component) -> None:
        """Without asking for its table, which it may not have yet."""
        self._of.setdefault(component)

    def discard(self, component: Component) -> None:
        self._of.pop(component, None)

    def of(self, component: Component) -> Labeler:
        lemmatizer = component.lemmatizer
        if self.latest is not None and self.latest.lemmatizer is lemmatizer:
            return self.latest
        labeler = self._of.get(component)
        if labeler is None or labeler.lemmatizer is not lemmatizer:
            labeler = self._of[component] = Labeler(lemmatizer, self._vocab)
        self.latest = labeler
        return labeler

    def disagree(self) -> bool:
        """Whether the components give different labels."""
        lemmatizers = [component.lemmatizer for component in self._components()]
        return len({(each.fingerprint, each.level) for each in lemmatizers}) > 1

    def certain(self) -> Labeler | None:
        """The labeler for a Doc of unknown origin, unless there is a choice."""
        if not (components := self._components()):
            return self.latest
        return None if len(components) > 1 and self.disagree() else self.of(components[0])

    def _components(self) -> list[Component]:
        components = list(self._of)
        if len(components) > 1:
            return [c for c in components if not c.was_removed(self._vocab)] or components
        return components

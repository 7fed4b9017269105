"""`token._.lemma_cluster` and `doc._.lemma_clusters`, under these names or others.

A label is stored where spaCy keeps any token extension's value, under the token's offset, so it
goes wherever `user_data` goes. Every token has one, so the offsets also record the tokenization:
a token that was merged or split since is noticed, and is treated as one that has no stored label.
"""

from collections.abc import Iterable
from functools import cache
from itertools import compress, count, repeat
from operator import eq, not_
from typing import Any

from spacy.attrs import IDX, ORTH
from spacy.tokens import Doc, Span, Token
from spacy.vocab import Vocab

from ..errors import UnsupLemmaError
from .labelers import Labeler, Labelers

DEFAULT_NAME = "lemma_cluster"
# Not None, on which `Matcher` raises. No word has this label.
NO_LABEL = ""
# The keys of a Doc up to this many characters are made once, which saves time and memory. Such a
# Doc is also read faster token by token than as an array.
SHORT_DOC = 2000


class Extension:
    """A token attribute, and the Span and Doc attributes that list it. See `extension`."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._vocab_key = f"spacy_unsuplemma.{name}"
        self._short_keys = list(self._make_keys(range(SHORT_DOC)))

    def __reduce__(self) -> tuple[Any, ...]:
        return extension, (self.name,)

    def labelers(self, vocab: Vocab) -> Labelers:
        # A Vocab takes neither new attributes nor weak references. Its `cfg` is never saved.
        cfg: Any = vocab.cfg  # type: ignore[attr-defined]
        return cfg.get(self._vocab_key) or cfg.setdefault(self._vocab_key, Labelers(vocab))

    def stored_keys(self, doc: Doc) -> list[Any]:
        start = ("._.", self.name)
        return [key for key in doc.user_data if type(key) is tuple and key[:2] == start]

    def store(self, doc: Doc, labeler: Labeler, set_lemma: bool, overwrite: bool) -> None:
        """Store the labels and, with `set_lemma`, set `token.lemma` in the same pass."""
        data: Any = doc.user_data
        name, keys, labels = self.name, self._short_keys, labeler.labels
        # Setting a hash is much faster, but a memory zone drops the strings that were added in it.
        if set_lemma and not doc.vocab.in_memory_zone:  # type: ignore[attr-defined]
            entries = labeler.labels_and_lemma_hashes
            for token in doc:
                offset = token.idx
                key = keys[offset] if offset < SHORT_DOC else ("._.", name, offset, None)
                data[key], lemma = entries[token.orth] or labeler.label_piece(token)
                if overwrite or not token.lemma:
                    token.lemma = lemma
            return
        if doc and doc[-1].idx < SHORT_DOC:
            for token in doc:
                data[keys[token.idx]] = labels[token.orth] or labeler.get_label(token)
        else:
            orths, offsets = doc.to_array([ORTH, IDX]).T.tolist()
            found = list(map(labels.__getitem__, orths))
            for index in compress(count(), map(not_, found)) if labeler.pieces else ():
                found[index] = labeler.get_label(doc[index])
            data.update(zip(self._make_keys(offsets), found, strict=True))
        for token in doc if set_lemma else ():
            if overwrite or not token.lemma:
                token.lemma_ = labeler.lemmatizer.lemma(labeler.get_word(token))

    def get_span(self, span: Span) -> list[str]:
        return list(map(self.get, span))

    def get_all(self, doc: Doc) -> list[str]:
        data: Any = doc.user_data
        # Usually `user_data` is exactly what `store` wrote, in the order of the tokens.
        if len(data) == len(doc) and self._has_token_keys(doc, data):
            labels = list(data.values())
            if NO_LABEL not in labels:
                return labels
        labels = list(map(data.get, self._make_keys(doc.to_array(IDX).tolist())))
        if all(labels) and len(labels) == len(self.stored_keys(doc)):
            return labels
        return list(map(self.get, doc))

    def _has_token_keys(self, doc: Doc, data: Any) -> bool:
        if doc and doc[-1].idx < SHORT_DOC:
            keys = self._short_keys
            return [keys[token.idx] for token in doc] == list(data)
        return all(map(eq, self._make_keys(doc.to_array(IDX).tolist()), data, strict=True))

    def get(self, token: Token) -> str:
        doc: Any = token.doc
        try:
            # A stored label that the table confirms needs no check of the tokenization.
            label = doc.user_data["._.", self.name, token.idx, None]
            if label and label == doc.vocab.cfg[self._vocab_key].latest.labels[token.orth]:
                return label
        except KeyError, AttributeError:
            pass
        if label := self._stored(token):
            return label
        labeler = self.labelers(doc.vocab).certain()
        return labeler.get_label(token) if labeler else NO_LABEL

    def set(self, token: Token, label: str) -> None:
        if not isinstance(label, str):
            raise ValueError(f"{self.name} must be a string, not {label!r}.")
        doc, start = token.doc, token.idx
        data: Any = doc.user_data
        # A new key here must not make the label of a split token's first part look whole.
        if token.i and not self._stored(before := token.nbor(-1)):
            if (key := self._key(before.idx)) in data:
                data[key] = NO_LABEL
        for key in self._make_keys(range(start + 1, start + len(token))):
            data.pop(key, None)
        data[self._key(start)] = label
        # Record where the token ends.
        if (following := start + len(token.text_with_ws)) <= doc[-1].idx:
            data.setdefault(self._key(following), NO_LABEL)

    def _stored(self, token: Token) -> str:
        """The stored label, if it was stored for this very token."""
        doc, start = token.doc, token.idx
        data: Any = doc.user_data
        if not (label := data.get(self._key(start))):
            return NO_LABEL
        end = start + len(token)
        merged = not data.keys().isdisjoint(self._make_keys(range(start + 1, end)))
        split = not token.whitespace_ and self._key(end) not in data and token.i + 1 < len(doc)
        return NO_LABEL if merged or split else label

    def _key(self, offset: int) -> Any:
        return "._.", self.name, offset, None

    def _make_keys(self, offsets: Iterable[int]) -> Iterable[Any]:
        return zip(repeat("._."), repeat(self.name), offsets, repeat(None))


@cache
def extension(name: str) -> Extension:
    """Register `token._.NAME`, `span._.NAMEs` and `doc._.NAMEs`."""
    # spaCy itself registers a bare attribute, with nothing set, for a name that it meets in JSON.
    existing = Token.get_extension(name), *(x.get_extension(f"{name}s") for x in (Span, Doc))
    found = [part for parts in existing for part in parts or ()]
    if name != DEFAULT_NAME and (not name or any(part is not None for part in found)):
        raise UnsupLemmaError(
            f"The extension name {name!r} is empty, or other code uses it. Give another in the "
            "component's `extension` setting."
        )
    made = Extension(name)
    Token.set_extension(name, getter=made.get, setter=made.set, force=True)
    Span.set_extension(f"{name}s", getter=made.get_span, force=True)
    Doc.set_extension(f"{name}s", getter=made.get_all, force=True)
    return made


# On import, so that stored labels can be read in a process that has no component.
extension(DEFAULT_NAME)

"""A spaCy tokenizer that splits text as training does."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from spacy.language import Language
from spacy.tokenizer import Tokenizer
from spacy.util import registry
from spacy.vocab import Vocab

from ..text.orthography import Orthography

NAME = "spacy_unsuplemma.Tokenizer.v1"


class TableTokenizer(Tokenizer):
    """Every token is an infix. spaCy could not load that pattern, so the config stands for it."""

    def __init__(self, vocab: Vocab, letters: str) -> None:
        self._letters = letters
        self._match_tokens = Orthography(letters).make_tokenizer().match_tokens
        super().__init__(vocab, infix_finditer=self._match_tokens)

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        own = ["infix_finditer"] if self.infix_finditer == self._match_tokens else []
        return super().to_bytes(exclude=[*exclude, *own])

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> TableTokenizer:
        super().from_bytes(data, exclude=exclude)
        self.infix_finditer: Any = self.infix_finditer or self._match_tokens
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return TableTokenizer, (self.vocab, self._letters), self.to_bytes(exclude=["vocab"])

    def __setstate__(self, data: bytes) -> None:
        self.from_bytes(data, exclude=["vocab"])


@registry.tokenizers(NAME)
def make_tokenizer_factory(letters: list[int]) -> Callable[[Language], TableTokenizer]:
    """`letters` are code points, since a config would interpolate `$` and parse `3` as a number."""
    return partial(_make_tokenizer, "".join(map(chr, letters)))


def _make_tokenizer(letters: str, nlp: Language) -> TableTokenizer:
    return TableTokenizer(nlp.vocab, letters)

"""A sentence from a user's text for each of some forms."""

from collections.abc import Iterable, Iterator, Sequence

from ..formats.documents import Document
from ..formats.segmentation import Segmenter
from ..model.memo import Memo
from ..model.table import Table
from ..text.normalize import MAX_WORD_LENGTH, pattern
from ..text.terminal import visible

# A line break ends a sentence unless a lowercase letter follows, as in text that was wrapped.
BETWEEN_SENTENCES = (
    r"\n(?![ \t]*\p{Ll})"
    r"|\s(?<=\p{Sentence_Terminal}[\p{Pe}\p{Pf}\p{Pi}\"']{0,3}\s)(?![ \t]*\p{Ll})"
)
# A shorter sentence may be a heading, and serves only until a longer one is found.
MIN_WORDS = 5
WORDS_EACH_SIDE = 12


def find_sentences(
    table: Table, forms: Iterable[str], documents: Sequence[Document]
) -> dict[str, str]:
    """Reading stops as soon as every form has its sentence."""
    remaining, normalizer = set(forms), table.normalizer
    chunk_forms: Memo[str, tuple[str, ...]] = Memo(
        lambda chunk: tuple(remaining.intersection(map(normalizer, table.tokenizer.split(chunk))))
    )

    def find_remaining(chunks: Iterable[str]) -> set[str]:
        return remaining.intersection(
            f for found in map(chunk_forms.__getitem__, chunks) for f in found
        )

    found: dict[str, str] = {}
    for text in _read_passages(table, documents):
        if not find_remaining(set(text.split())):
            continue
        for sentence in pattern(BETWEEN_SENTENCES).split(text):
            chunks = sentence.split()
            for form in find_remaining(chunks):
                if len(chunks) >= MIN_WORDS:
                    remaining.remove(form)
                elif form in found:
                    continue
                index = next(
                    index for index, chunk in enumerate(chunks) if form in chunk_forms[chunk]
                )
                found[form] = _format_context(chunks, index)
        if not remaining:
            break
    return found


def _read_passages(table: Table, documents: Sequence[Document]) -> Iterator[str]:
    segment = Segmenter(table.lang, table.forms)
    for document in documents:
        for number, text in document.read_passages():
            yield segment(document, number, text)


def _format_context(chunks: list[str], index: int) -> str:
    start, end = max(0, index - WORDS_EACH_SIDE), index + WORDS_EACH_SIDE + 1
    shown = [chunk[:MAX_WORD_LENGTH] for chunk in chunks[start:end]]
    return visible(" ".join([*["…"] * (start > 0), *shown, *["…"] * (end < len(chunks))]))

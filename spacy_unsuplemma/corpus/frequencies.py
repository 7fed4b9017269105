"""Counting a corpus by lemma."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import batched, chain, groupby
from operator import itemgetter

from ..formats.documents import Document, format_documents, make_no_words_error
from ..formats.segmentation import Segmenter
from ..io.external_sort import sort_batches
from ..lemmatizer import Lemmatizer
from ..text.normalize import MAX_WORD_LENGTH
from ..text.tokens import Tokenizer
from .workers import batch_by_length, start_workers

HEADER = ("lemma", "count", "forms")
# Counts are flushed to the next step when there are this many distinct chunks, or tokens.
MAX_COUNTED = 1_000_000
# Chunks may be long, so they are also flushed after this many characters of text.
MAX_LENGTH = 1 << 27
# How many tokens, or rows, are sorted in memory. The rest are spilled to disk.
BATCH_SIZE = 400_000
# A worker counts this many characters at a time, and labels this many distinct tokens. Towards the
# former, each passage also counts for the memory of its objects.
WORKER_LENGTH, WORKER_TOKENS, PASSAGE_COST = 1 << 24, 50_000, 100
# Excel's limit is 32,767 UTF-16 units, of which a character takes one or two.
MAX_CELL_LENGTH = 16_000
# A JSON string may hold half of a surrogate pair.
KEEP_SURROGATES = "surrogatepass"

# A document, a line number, and text that begins on that line.
Passage = tuple[Document, int, str]
# A label, and the count of each of its forms.
Lemma = tuple[str, dict[str, int]]


class Frequencies:
    """Yields the rows of a frequency list, and accumulates their totals."""

    def __init__(self, lemmatizer: Lemmatizer) -> None:
        self._lemmatizer = lemmatizer
        self._segment = Segmenter(lemmatizer.lang, lemmatizer.table.forms)
        self.word_count = self.lemma_count = 0

    def make_rows(
        self, documents: Sequence[Document], worker_count: int = 1
    ) -> Iterator[Sequence[str | int]]:
        """Yield the header, then the lemmas by descending count. Ties sort by code point."""
        yield HEADER
        get_label = itemgetter(0)
        parts = batched(self._count_lemmas(documents, worker_count), BATCH_SIZE)
        lemmas = groupby(sort_batches(parts, get_label), get_label)
        rows = (self._make_row(label, parts) for label, parts in lemmas)
        yield from sort_batches(batched(rows, BATCH_SIZE), lambda row: -row[1])
        if not self.word_count:
            raise make_no_words_error(format_documents(documents))

    def _count_lemmas(self, documents: Sequence[Document], worker_count: int) -> Iterator[Lemma]:
        """Yield partial counts, in which one label may occur several times."""
        passages = (
            (document, passage.line, passage.text)
            for document in documents
            for passage in chain.from_iterable(document.read_texts())
        )
        if worker_count == 1:
            for tokens in _merge_counts(self._count_tokens(passages), BATCH_SIZE):
                yield from self._group_by_label(tokens)
            return
        with start_workers(worker_count, Frequencies, self._lemmatizer) as map_batches:
            batches = batch_by_length(passages, lambda p: len(p[2]) + PASSAGE_COST, WORKER_LENGTH)
            counts = chain.from_iterable(map_batches(Frequencies._count_batch, batches))
            for lemmas in map_batches(
                Frequencies._group_by_label, _merge_counts(counts, WORKER_TOKENS)
            ):
                yield from lemmas

    def _count_batch(self, passages: Iterable[Passage]) -> list[dict[str, int]]:
        return list(self._count_tokens(passages))

    def _count_tokens(self, passages: Iterable[Passage]) -> Iterator[dict[str, int]]:
        """Yield token counts for successive parts of the corpus.

        The only work for each running word is to count the chunks between spaces. Each distinct
        chunk is then tokenized once, and each distinct token labelled once.
        """
        chunks: Counter[bytes] = Counter()
        tokens: dict[str, int] = {}
        length = 0
        for document, line_number, text in passages:
            if document.is_tokenized:
                _add_counts(tokens, [text], 1)
            else:
                # As bytes the chunks take half the memory, which makes counting them faster.
                segmented = self._segment(document, line_number, text)
                chunks.update(segmented.encode(errors=KEEP_SURROGATES).split())
                length += len(text)
            if len(chunks) > MAX_COUNTED or length > MAX_LENGTH:
                _tokenize_chunks(self._lemmatizer.tokenizer, chunks, tokens)
                length = 0
            if len(tokens) > MAX_COUNTED:
                yield tokens
                tokens = {}
        _tokenize_chunks(self._lemmatizer.tokenizer, chunks, tokens)
        yield tokens

    def _group_by_label(self, tokens: Sequence[tuple[str, int]]) -> list[Lemma]:
        label, normalizer = self._lemmatizer.label, self._lemmatizer.normalizer
        lemmas: dict[str, dict[str, int]] = {}
        for token, count in tokens:
            if token.isalpha() or normalizer.plain(token):
                forms = lemmas.setdefault(label(token), {})
                form = normalizer.tidy(normalizer.lower(token))
                forms[form] = forms.get(form, 0) + count
        return list(lemmas.items())

    def _make_row(self, label: str, parts: Iterator[Lemma]) -> tuple[str, int, str]:
        _, forms = next(parts)
        for _, part_counts in parts:
            for form, count in part_counts.items():
                forms[form] = forms.get(form, 0) + count
        total = sum(forms.values())
        self.word_count += total
        self.lemma_count += 1
        return label, total, _format_forms(forms)


def _merge_counts(
    parts: Iterable[dict[str, int]], size: int
) -> Iterator[Sequence[tuple[str, int]]]:
    """Add up `parts` while they fit in memory, and yield the sums in batches of `size` tokens."""
    totals: dict[str, int] = {}
    for part in parts:
        for token in part.keys() & totals.keys():
            part[token] += totals[token]
        totals |= part
        if len(totals) > MAX_COUNTED:
            yield from batched(totals.items(), size)
            totals = {}
    yield from batched(totals.items(), size)


def _add_counts(tokens: dict[str, int], found: Iterable[str], count: int) -> None:
    for token in found:
        if len(token) <= MAX_WORD_LENGTH:
            tokens[token] = tokens.get(token, 0) + count


def _tokenize_chunks(tokenizer: Tokenizer, chunks: Counter[bytes], tokens: dict[str, int]) -> None:
    for encoded, count in chunks.items():
        # Bytes are split at ASCII's white space only.
        for chunk in encoded.decode(errors=KEEP_SURROGATES).split():
            word = chunk if chunk.isalpha() else tokenizer.get_bare_word(chunk)
            _add_counts(tokens, [word] if word else tokenizer.split(chunk), count)
    chunks.clear()


def _format_forms(forms: dict[str, int]) -> str:
    """Format as `ženy (12), žena (3)`, the commonest first."""
    if len(forms) == 1:  # most lemmas
        return "{} ({})".format(*forms, *forms.values())
    ordered = sorted(sorted(forms), key=forms.__getitem__, reverse=True)
    cell = ", ".join([f"{form} ({forms[form]})" for form in ordered])
    if len(cell) <= MAX_CELL_LENGTH:
        return cell
    cell = cell[:MAX_CELL_LENGTH].rpartition(", ")[0]
    return f"{cell} and {len(forms) - cell.count(', ') - 1} more"

"""Counting the words of raw text."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, islice, repeat
from pathlib import Path

import numpy as np
import regex
from joblib import Parallel, delayed, effective_n_jobs

from ..formats.documents import Document, Passage, read_corpus
from ..formats.segmentation import locate_spaceless_text, segment_text
from ..io.reading import Encoding
from ..model.table import UNKNOWN_LICENCE
from ..progress import logger
from ..text.normalize import MAX_WORD_LENGTH
from ..text.spaceless import lacks_spaces
from ..text.tokens import Tokenizer
from .vocabulary import DROPPED, MARK, STOP, Array, Source

# A model may be published, so it does not name the user's files or folders.
NAME = "a corpus"
# Spellings to keep while counting, for each form that is wanted.
SPARE_SPELLINGS = 3
MIN_SPELLINGS = 500_000
# Contexts are learnt from at most this many tokens.
SAMPLE_WORDS = 20_000_000
# Characters for one task: enough to keep a worker busy, few enough to keep memory flat.
BATCH_LENGTH = 1 << 20
# Starting workers costs more than counting a few pieces.
PARALLEL_FROM = 4
# Being negative, each of these is its own index at the end of an array.
CODES = MARK, STOP, DROPPED
# Stands for a line break, which splitting at white space would lose.
LINE_BREAK = "\0"
_ends_sentence = regex.compile(rf"[\p{{Sentence_Terminal}}{LINE_BREAK}]").match

# Text, and if it lacks spaces between words, the file and line where that begins.
Batch = tuple[str, str | None]


class Corpus:
    """Text that can be read once. Its `head` can be inspected first, even if it is a pipe."""

    def __init__(
        self,
        paths: Sequence[Path],
        encoding: Encoding = None,
        input_format: str | None = None,
        field: str | None = None,
    ) -> None:
        self.paths = paths
        batches = _batches(read_corpus(paths, input_format, encoding, field))
        first = next(batches)
        self.head, self.batches = first[0], chain([first], batches)


def count_words(corpus: Corpus, lang: str, tokenizer: Tokenizer, size: int, jobs: int) -> Source:
    total: Counter[str] = Counter()
    keep = max(SPARE_SPELLINGS * size, MIN_SPELLINGS)
    sample: list[tuple[str, Array]] = []
    stride, seen = 1, 0
    for place, (words, sequence) in enumerate(_index_all(corpus.batches, lang, tokenizer, jobs)):
        for word, count in zip(
            words.split(), np.bincount(sequence[sequence >= 0]).tolist(), strict=True
        ):
            total[word] = total.get(word, 0) + count
        if len(total) > 2 * keep:
            total = Counter(dict(total.most_common(keep)))
        # Every piece at first, then every second, fourth and so on: an even, bounded sample.
        if place % stride == 0:
            sample.append((words, sequence))
            if sum(len(sequence) for _, sequence in sample) > SAMPLE_WORDS:
                sample, stride = sample[::2], 2 * stride
        seen += int(np.count_nonzero(sequence >= 0))
        if place % 10 == 9:
            logger.info(f"Counted {seen:,} words")
    if len(total) > keep:
        total = Counter(dict(total.most_common(keep)))
    entries = {word: entry for entry, word in enumerate(total)}
    running = [
        np.fromiter(chain(map(entries.get, words.split(), repeat(DROPPED)), CODES), np.int32)[
            sequence
        ]
        for words, sequence in sample
    ]
    counts = np.fromiter(total.values(), float)
    return Source(
        "text", NAME, UNKNOWN_LICENCE, list(total), counts, sequence=np.concatenate(running)
    )


def _index_all(
    pieces: Iterator[Batch], lang: str, tokenizer: Tokenizer, jobs: int
) -> Iterator[tuple[str, Array]]:
    head = list(islice(pieces, PARALLEL_FROM))
    with Parallel(jobs if len(head) == PARALLEL_FROM else 1) as parallel:
        pieces = chain(head, pieces)
        # A few pieces at a time, so that neither text nor results queue up in memory.
        while batch := list(islice(pieces, 4 * effective_n_jobs(jobs))):
            yield from parallel(delayed(index_words)(*piece, lang, tokenizer) for piece in batch)


def _batches(passages: Iterator[tuple[Document, Passage]]) -> Iterator[Batch]:
    """Pieces of similar size, whether the corpus is one line or a million files."""
    batch = []
    length = 0
    for document, passage in passages:
        batch.append((document, passage))
        length += len(passage[1])
        if length >= BATCH_LENGTH:
            yield _join(batch)
            batch, length = [], 0
    yield _join(batch)


def _join(passages: list[tuple[Document, Passage]]) -> Batch:
    text = "".join(text for _, (_, text) in passages)
    return text, locate_spaceless_text(passages) if lacks_spaces(text) else None


def index_words(
    text: str, spaceless_at: str | None, lang: str, tokenizer: Tokenizer
) -> tuple[str, Array]:
    """A text's distinct words as one string, which travels fast, and the text as their numbers."""
    text = segment_text(spaceless_at, text, lang) if spaceless_at else text
    chunks = text.replace("\n", f" {LINE_BREAK} ").split()
    numbers: defaultdict[str, int] = defaultdict(itertools.count().__next__)
    order = np.fromiter(map(numbers.__getitem__, chunks), np.int32)
    words: defaultdict[str, int] = defaultdict(itertools.count().__next__)
    flat: list[int] = []
    sizes = []
    for chunk in numbers:
        before = len(flat)
        for token in tokenizer.split(chunk):
            if len(token) <= MAX_WORD_LENGTH and token.lstrip(tokenizer.letters)[:1].isalpha():
                flat.append(words[token])
            else:
                flat.append(STOP if _ends_sentence(token) else MARK)
        sizes.append(len(flat) - before)
    # Each chunk stands for its tokens, of which it may have several.
    size = np.array(sizes, int)[order]
    shift = np.repeat(np.cumsum([0, *sizes])[order] - np.cumsum(size) + size, size)
    return " ".join(words), np.array(flat, np.int32)[shift + np.arange(len(shift))]

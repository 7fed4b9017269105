"""From the files of `--examples` and `--headwords` to Supervision."""

from collections import Counter
from collections.abc import Iterable, Sequence
from copy import copy
from functools import lru_cache
from pathlib import Path
from typing import Any

from ..errors import UnsupLemmaError
from ..formats.conllu import HOMONYM_NUMBER, get_citation_form, is_unclear_lemma
from ..formats.examples import Example, ExampleFormat, Fingerprint, read_examples
from ..formats.headwords import is_spelling_dictionary, read_headwords
from ..formats.skipped import SkippedRows, SkipReason
from ..io.reading import format_path, make_line_error
from ..model.table import MIN_PUBLIC_USES, UNKNOWN_LICENCE
from ..progress import logger
from ..text.normalize import is_table_word
from ..text.orthography import STANDARD, Orthography
from .overrides import NO_ANSWERS_REMEDY, AnswerSet
from .supervision import HeadwordList, Supervision

# Distinct ones, in all files together.
MAX_EXAMPLES = 1_000_000
MAX_HEADWORDS = 1_000_000

Pairs = Counter[tuple[str, str]]


def read_supervision(lang: str, examples: Sequence[Path], headwords: Sequence[Path]) -> Supervision:
    return SupervisionReader(lang, examples, headwords).build()


class SupervisionReader:
    def __init__(
        self,
        lang: str,
        examples: Sequence[Path],
        headwords: Sequence[Path],
        orthography: Orthography = STANDARD,
    ) -> None:
        self._normalizer = normalize = orthography.make_normalizer(lang)
        self._digit_letters = tuple(filter(str.isdigit, orthography.letters))
        # Returns a word's form, or "" if no table may keep it.
        self._get_form = lru_cache(1 << 16)(lambda w: f if is_table_word(f := normalize(w)) else "")
        self._running: Pairs = Counter()  # from annotated text
        self._listed: Pairs = Counter()
        self._answers = AnswerSet(normalize)
        self._headwords: set[str] = set()
        # Both by fingerprint, so that a file that is given twice counts once.
        self._example_files: dict[str, dict[str, Any]] = {}
        self._headword_lists: dict[str, HeadwordList] = {}
        for path in examples:
            self._add_examples(path)
        for path in headwords:
            self._add_headwords(path)

    def build_with_answers(self, path: Path) -> Supervision:
        """Include the reviewed sheet `path` as it is now, without changing this reader."""
        reader = copy(self)
        reader._answers, reader._example_files = self._answers.copy(), dict(self._example_files)
        reader._add_examples(path)
        return reader.build()

    def _remove_homonym_number(self, entry: str) -> str:
        """A dictionary also marks a bound stem with a hyphen, as in `-andika`."""
        is_letter = entry.endswith(self._digit_letters)
        return (entry if is_letter else HOMONYM_NUMBER.sub("", entry)).strip("-")

    def _add_examples(self, path: Path) -> None:
        skipped, fingerprint = SkippedRows(path), Fingerprint()
        file_format, examples, _ = read_examples(path, skipped)
        pairs = self._count_pairs(path, file_format, examples, fingerprint, skipped)
        if not pairs:
            remedy = "Fill in the lemmas. Give a list of lemmas alone as --headwords."
            raise skipped.make_empty_error(
                f"has no word with a lemma, read as {file_format.value}",
                NO_ANSWERS_REMEDY if file_format == ExampleFormat.REVIEWED else remedy,
            )
        shown = next((pair for pair in pairs if pair[0].lower() != pair[1].lower()), None)
        sample = f", such as {shown[0]} → {shown[1]}" if shown else ""
        logger.info(
            f"Read {len(pairs):,} examples from {format_path(path)} ({file_format.value}){sample}"
        )
        skipped.report()
        if str(fingerprint) not in self._example_files:
            self._example_files[str(fingerprint)] = _describe_file(
                "examples", fingerprint, len(pairs)
            )
            if file_format != ExampleFormat.REVIEWED:
                (self._running if file_format.is_running_text else self._listed).update(pairs)

    def _count_pairs(
        self,
        path: Path,
        file_format: ExampleFormat,
        examples: Iterable[Example],
        fingerprint: Fingerprint,
        skipped: SkippedRows,
    ) -> Pairs:
        pairs: Pairs = Counter()
        capacity = MAX_EXAMPLES - len(self._running) - len(self._listed)
        for example in examples:
            line_number, form, lemma = example[:3]
            fingerprint.add(form, lemma)
            if file_format == ExampleFormat.LEXICON:
                lemma = self._remove_homonym_number(lemma)
            elif file_format == ExampleFormat.CONLLU and not lemma.endswith(self._digit_letters):
                lemma = get_citation_form(form, lemma) or ""
            pair = form, lemma
            if example.is_typo or pair not in pairs:
                if reason := self._find_skip_reason(example, pair[1], file_format.is_running_text):
                    skipped.add(reason, line_number)
                    continue
                capacity -= pair not in self._running and pair not in self._listed
                if capacity < 0:
                    raise _make_limit_error(path, line_number, MAX_EXAMPLES, "examples")
            pairs[pair] += example.uses
            if file_format == ExampleFormat.REVIEWED:
                self._answers.add(path, line_number, *pair)
        return pairs

    def _find_skip_reason(
        self, example: Example, lemma: str, is_running: bool
    ) -> SkipReason | None:
        form = example.form
        if not self._get_form(form):
            # Numbers and punctuation are expected in running text.
            return SkipReason.SYMBOL if is_running else SkipReason.NON_WORD
        if example.is_typo:
            return SkipReason.TYPO
        if not lemma:
            return SkipReason.NO_LEMMA
        if is_unclear_lemma(form, lemma):
            return SkipReason.UNCLEAR_LEMMA
        is_phrase = " " in lemma and " " not in form and not is_running
        return SkipReason.NON_WORD if is_phrase or not self._get_form(lemma) else None

    def _add_headwords(self, path: Path) -> None:
        skipped, fingerprint = SkippedRows(path), Fingerprint()
        words: dict[str, None] = {}
        is_dictionary = is_spelling_dictionary(path)
        for line_number, entry in read_headwords(path, skipped):
            word = entry if is_dictionary else self._remove_homonym_number(entry)
            if " " in word or not self._get_form(word):
                skipped.add(SkipReason.NON_WORD, line_number)
                continue
            fingerprint.add(word, word)
            words[word] = None
            self._headwords.add(word)
            if len(self._headwords) > MAX_HEADWORDS:
                raise _make_limit_error(path, line_number, MAX_HEADWORDS, "headwords")
        if not words:
            raise skipped.make_empty_error("has no words", "Give one headword on each line.")
        name, sample = format_path(path), next(iter(words))
        logger.info(f"Read {len(words):,} headwords from {name}, such as {sample}")
        skipped.report()
        metadata = _describe_file("headwords", fingerprint, len(words))
        headword_list = HeadwordList(name, list(words), metadata, is_dictionary)
        self._headword_lists.setdefault(str(fingerprint), headword_list)

    def build(self) -> Supervision:
        answers, counted = self._answers.labels, self._running + self._listed
        return Supervision(
            dict(self._apply_answers(counted) if answers else counted),
            rare=self._find_rare_words(),
            answers=answers,
            example_files=list(self._example_files.values()),
        ).replace_headwords(list(self._headword_lists.values()))

    def _apply_answers(self, counted: Pairs) -> Pairs:
        """An answer replaces the other lemmas that its word was given.

        Another spelling, as Masse beside Maße, keeps its lemmas, since the source may show it to
        be another word. In case it does not, the answer gets a higher count than all of them.
        """
        answers, plain = self._answers.labels, self._normalizer.plain
        answered = set(map(plain, answers))
        other_counts = dict.fromkeys(map(self._get_form, answers), 0)
        kept: Pairs = Counter()
        for (form, lemma), uses in counted.items():
            if self._get_form(form) in other_counts:
                other_counts[self._get_form(form)] += uses
                if plain(form) in answered:
                    continue
            kept[form, lemma] = uses
        return (
            Counter({pair: 1 + other_counts[self._get_form(pair[0])] for pair in answers.items()})
            + kept
        )

    def _find_rare_words(self) -> frozenset[str]:
        """Return the words for `Supervision.rare`."""
        uses: Counter[str] = Counter()
        for pair, count in self._running.items():
            uses.update(dict.fromkeys(map(self._get_form, pair), count))
        rare = {form for form, count in uses.items() if count < MIN_PUBLIC_USES}
        if rare:
            for words in (*self._listed, *self._answers.labels.items(), self._headwords):
                rare.difference_update(map(self._get_form, words))
        return frozenset(w for pair in self._running for w in pair if self._get_form(w) in rare)


def _describe_file(kind: str, fingerprint: Fingerprint, count: int) -> dict[str, Any]:
    """A model may be published, so it does not name the user's file."""
    return {
        "kind": kind,
        "name": f"a file of {kind}",
        "licence": UNKNOWN_LICENCE,
        "fingerprint": str(fingerprint),
        "count": count,
    }


def _make_limit_error(path: Path, line_number: int, limit: int, name: str) -> UnsupLemmaError:
    problem = f"there are more than the limit of {limit:,} {name}. Keep the commonest words."
    return make_line_error(path, line_number, problem)

"""The state of annotation: the current cluster, the decisions on it, and retraining."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from threading import RLock
from typing import Any

from ..errors import UnsupLemmaError
from ..formats.label_checks import HEDGE
from ..lemmatizer import Lemmatizer
from ..model.overrides import overridden_forms
from ..model.table import Given, Table
from ..review.ranking import rank_questions
from ..text.normalize import is_table_word
from .answers import AnswerSheet, Changes

# Only the members that a card shows are confirmed with it.
MEMBERS_SHOWN = 10
# Correcting a rarer member is not worth an action, so only a search shows it.
MIN_MEMBER_COUNT = 3
QUEUE_LENGTH = 200
CHANGES_SHOWN = 5


@dataclass(frozen=True)
class Member:
    form: str
    word: str  # as the source spells it
    # Its most probable lemma outside this cluster, which striking it out gives it.
    other_lemma: str
    moved_to: str = ""


@dataclass(frozen=True)
class Card:
    """A cluster as it was when it was shown. Retraining never changes it under the speaker."""

    candidates: list[tuple[str, float]]  # the first is the proposed lemma
    members: tuple[Member, ...]
    confirmed: list[str]  # the words that already have this lemma as their answer
    hidden_count: int

    @property
    def lemma(self) -> str:
        return self.candidates[0][0]


@dataclass(frozen=True)
class Round:
    """The result of one training run."""

    lemmatizer: Lemmatizer
    answers: dict[str, str]  # those that it was trained with
    queue: list[str]  # forms, by the value of their answer
    changes: list[tuple[str, str, str]] = field(default_factory=list)  # word, old label, new label


class Session:
    """Its methods may be called from any thread. `fit` trains with a sheet of answers, or none."""

    def __init__(
        self,
        path: Path,
        fit: Callable[[Path | None], Table],
        table: Table,
        counts: Mapping[str, float],
        sentences: Mapping[str, str],
    ) -> None:
        """`table` was trained with the answers in `path`. `counts` and `sentences` are by form."""
        self._fit, self._counts, self._sentences = fit, counts, sentences
        self._token_count = sum(counts.values())
        self._sheet = AnswerSheet(path, table.normalizer)
        # What other files decide cannot be changed here.
        self._locked = overridden_forms(table) | {
            form
            for form, given in zip(table.forms, table.given, strict=True)
            if given & Given.EXAMPLE.value and form not in self._sheet.labels
        }
        self._skipped: set[str] = set()
        self._history: list[tuple[Card | None, Changes, set[str]]] = []
        self._lock, self._version = RLock(), 0
        self.round = self._make_round(table, self._sheet.labels)
        self.card = self._make_next_card()

    @property
    def is_stale(self) -> bool:
        return self.round.answers != self._sheet.labels

    def retrain(self) -> None:
        """Train with the answers so far. Decisions can be made meanwhile."""
        with self._lock:
            self._sheet.reload()
            answers = self._sheet.labels
        table = self._fit(self._sheet.path if answers else None)
        old, new = self.round.lemmatizer, self._make_round(table, answers)
        for form, word in zip(table.forms, table.spellings, strict=True):
            if form in self._counts and form not in answers and old(form) != new.lemmatizer(form):
                new.changes.append((word, old(form), new.lemmatizer(form)))
        self.round = new

    def _make_round(self, table: Table, answers: dict[str, str]) -> Round:
        lemmatizer = Lemmatizer(table)
        # This builds the indexes that the first card needs, outside any request.
        lemmatizer.members(table.spellings[0])
        lemmatizer.get_candidates(table.spellings[-1])
        return Round(lemmatizer, answers, self._rank_forms(table))

    def _rank_forms(self, table: Table) -> list[str]:
        with self._lock:
            asked = {*self._sheet.labels, *self._skipped}
        # A generated lemma or a headword that the source lacks is no question.
        asked.update(form for form in table.forms if form not in self._counts)
        return [table.forms[row] for row in rank_questions(table, QUEUE_LENGTH, asked)]

    def _is_open(self, form: str) -> bool:
        return form in self._counts and form not in self._sheet.labels and form not in self._locked

    def _make_next_card(self) -> Card | None:
        current = self.round
        for is_refilled in False, True:
            if is_refilled:
                current.queue[:] = self._rank_forms(current.lemmatizer.table)
            for form in current.queue:
                if self._is_open(form) and form not in self._skipped:
                    table = current.lemmatizer.table
                    return self._make_card(table.spellings[table.rows[form]])
        return None

    def _make_card(self, word: str, is_search: bool = False) -> Card:
        """Show the cluster of `word`, which is always among the members."""
        lemmatizer, answers = self.round.lemmatizer, self._sheet.labels
        table, key = lemmatizer.table, lemmatizer.normalizer.key
        words = {table.forms[row]: table.cased[row] for row in lemmatizer.members(word)}
        words.setdefault(own := key(word), word)
        # An answer since the last round may have moved a form to another cluster.
        label = key(lemmatizer(word))
        answered = {form for form in words if form in answers and key(answers[form]) == label}
        forms = [f for f in words if f != own and (self._is_open(f) or is_search and f in answered)]
        min_count = 0 if is_search else min(MIN_MEMBER_COUNT, self._counts[own])
        frequent = [form for form in forms if self._counts.get(form, 0) >= min_count]
        shown = sorted([own, *frequent[: MEMBERS_SHOWN - 1]], key=lambda f: -self._counts.get(f, 0))
        candidates = self._get_candidates(words[shown[0]])
        if own in answers and key(answers[own]) != key(candidates[0][0]):
            candidates, shown, forms = [(answers[own], 1.0)], [own], []
        lemma = key(candidates[0][0])

        def make_member(form: str) -> Member:
            others = (x for x, _ in self._get_candidates(words[form]) if key(x) != lemma)
            return Member(form, words[form], next(others, words[form]))

        confirmed = [
            form for form in words if form in answered and form not in shown and label == lemma
        ]
        return Card(
            candidates,
            tuple(map(make_member, shown)),
            [words[form] for form in confirmed],
            len(forms) + 1 - len(shown),
        )

    def _get_candidates(self, word: str) -> list[tuple[str, float]]:
        """Lemmas have their usual case, because a model takes the case of a lemma it is given."""
        lemmatizer = self.round.lemmatizer
        return [(lemmatizer.usual_case(word, x), p) for x, p in lemmatizer.get_candidates(word)]

    def apply_action(self, version: int, action: str, index: int = 0, text: str = "") -> None:
        """`version` is that of the state that the speaker saw. `index` is that of a member."""
        with self._lock:
            if version != self._version:
                raise UnsupLemmaError("Another tab has moved on. This is the current cluster.")
            self._sheet.reload()
            card, text = self.card, text.strip()
            if action == "undo":
                self._undo()
            elif action == "search":
                self._search(text)
            elif card is None:
                raise UnsupLemmaError("There is no cluster left. Search for a word, or finish.")
            elif action == "accept":
                lemma = self._check_word(text or card.lemma)
                self._record({m.word: lemma for m in card.members if not m.moved_to})
                self.card = self._make_next_card()
            elif action == "skip":
                self._record({})
                self._skipped = self._skipped | {member.form for member in card.members}
                self.card = self._make_next_card()
            elif action in ("strike", "move") and 0 <= index < len(card.members):
                self._move_member(card, index, text if action == "move" else None)
            else:
                raise UnsupLemmaError(f"There is no action {action!r} on member {index}.")
            self._version += 1

    def _move_member(self, card: Card, index: int, lemma: str | None) -> None:
        members, member = list(card.members), card.members[index]
        if lemma is None and member.other_lemma == card.lemma:
            raise UnsupLemmaError(f"{member.word} is the lemma itself. Move it, or type another.")
        lemma = self._check_word(member.other_lemma if lemma is None else lemma)
        self._record({member.word: lemma})
        members[index] = replace(member, moved_to=lemma)
        is_done = all(member.moved_to for member in members)
        self.card = self._make_next_card() if is_done else replace(card, members=tuple(members))

    def _search(self, word: str) -> None:
        if self.round.lemmatizer.normalizer(self._check_word(word)) in self._locked:
            raise UnsupLemmaError(f"Your examples or overrides decide {word}. Change it there.")
        self._record({})
        self.card = self._make_card(word, is_search=True)

    def _undo(self) -> None:
        if not self._history:
            raise UnsupLemmaError("There is nothing to undo.")
        card, changes, skipped = self._history[-1]
        self._sheet.apply_changes(changes)
        self.card, self._skipped = card, skipped
        self._history.pop()

    def _record(self, changes: Changes) -> None:
        guess = self.card.lemma if self.card else ""
        inverse = self._sheet.apply_changes(changes, guess) if changes else {}
        self._history.append((self.card, inverse, self._skipped))

    def _check_word(self, word: str) -> str:
        form = self.round.lemmatizer.normalizer(word)
        if not is_table_word(form) or len(word.split()) > 1 or HEDGE.search(form):
            raise UnsupLemmaError(f"Type one word, without numbers or notes. {word!r} is not one.")
        return word

    def describe_state(self) -> dict[str, Any]:
        """Return what the page shows."""
        with self._lock:
            card, changes = self.card, self.round.changes
            return {
                "version": self._version,
                "lang": self.round.lemmatizer.lang,
                "card": card and vars(card) | {"members": list(map(self._describe, card.members))},
                "can_undo": bool(self._history),
                "confirmed_tokens": round(sum(self._counts.get(f, 0) for f in self._sheet.labels)),
                "token_count": round(self._token_count),
                "is_training": self.is_stale,
                "changed_count": len(changes),
                "changes": changes[:CHANGES_SHOWN],
            }

    def _describe(self, member: Member) -> dict[str, Any]:
        count, sentence = self._counts.get(member.form, 0), self._sentences.get(member.form, "")
        return vars(member) | {"count": round(count), "sentence": sentence}

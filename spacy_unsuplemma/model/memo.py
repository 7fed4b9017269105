"""A bounded cache whose hits cost one dictionary lookup."""

from collections.abc import Callable, Hashable
from operator import length_hint

from ..text.normalize import MAX_WORD_LENGTH

# More distinct strings than a shelf of novels has.
MAX_ENTRIES = 300_000


class Memo[Key: Hashable, Value](dict[Key, Value]):
    """Computes what it lacks, and starts afresh when full: the common words are soon back."""

    __slots__ = ("_compute", "_limit")

    def __init__(self, compute: Callable[[Key], Value], limit: int = MAX_ENTRIES) -> None:
        self._compute = compute
        self._limit = limit

    def __missing__(self, key: Key) -> Value:
        value = self._compute(key)
        # A hash has no length, so the value shows how long its text is.
        if (length_hint(key) or length_hint(value)) <= MAX_WORD_LENGTH:
            if len(self) >= self._limit:
                self.clear()
            self[key] = value
        return value


class FallbackDict[Key, Value](dict[Key, Value]):
    """Subscription calls `fallback` for a missing key. `get` and `in` see only its own entries."""

    # As a slot, `__missing__` can be a built-in method, which is called without a Python frame.
    __slots__ = ("__missing__",)

    def __init__(self, fallback: Callable[[Key], Value]) -> None:
        self.__missing__ = fallback

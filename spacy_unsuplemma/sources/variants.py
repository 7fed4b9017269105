"""Whether an orthographic variant, such as `Strasse` or `Masse`, is a distinct word."""

import re
from collections import Counter
from collections.abc import Sequence
from heapq import nlargest
from statistics import median_low

from ..text.normalize import Normalizer
from ..text.spelling import Loose
from .vocabulary import Source

# Fewer uses than this may be typos.
MIN_USES = 3
# How often a source spells loosely is measured on this many of its commonest proper spellings.
SAMPLE = 200
# A loose spelling that is a word of its own has this many times the uses that that rate predicts.
EXCESS = 8
# A letter that is often left out: however careful the source, a loose spelling with up to this
# many times the uses of the proper one is the same word.
ONE_WAY_RATIO = 2.0
# Where either spelling may stand for the other: one with under this share of the other's uses.
# Counts that come from ranks lie close together: in vectors, Strassen has an eighth of Straßen's.
VARIANT_SHARE = 0.25
# Words that differ by an ending of up to this length may be forms of one word.
MAX_ENDING = 2


def find_spelling_exceptions(normalizer: Normalizer, sources: Sequence[Source]) -> dict[str, str]:
    """`Normalizer.exceptions`: by default, a proper spelling has its loose spelling as its form."""
    loose = normalizer.rules.loose
    if loose is None:
        return {}
    uses = _count_uses(sources, normalizer, loose)
    proper = {word: normalizer.fold(word) for word in uses if _is_proper(word, loose)}
    commonest: dict[str, str] = {}
    for word in sorted(proper, key=lambda word: (-uses[word], word)):
        commonest.setdefault(proper[word], word)
    sample = nlargest(SAMPLE, commonest.values(), key=uses.__getitem__)
    # The usual ratio of loose to proper uses. Without the zero, a source with one such word would
    # compare that word with itself.
    usual_ratio = median_low([0.0, *(uses[proper[word]] / uses[word] for word in sample)])

    distinct_words = {
        word
        for form, word in commonest.items()
        if _are_two_words(uses[word], uses[form], usual_ratio, loose)
        and not (loose.older and re.search(loose.older, word))
    }
    exceptions = {}
    for word, form in proper.items():
        if word in distinct_words or commonest[form] != word:  # two proper spellings never meet
            exceptions[word] = word
        elif uses[form] >= uses[word]:
            exceptions[word] = form  # no row will show this spelling, and exports need it
    # Maß must keep its ß along with Maße, or it would look like a form of Masse.
    near = {stem for word in distinct_words for stem in _list_stems(word)}
    for form, word in commonest.items():
        if word not in exceptions and (
            word in near or not distinct_words.isdisjoint(_list_stems(word))
        ):
            exceptions[word] = exceptions[form] = word
    return dict(sorted(exceptions.items()))


def _is_proper(word: str, loose: Loose) -> bool:
    return any(map(word.__contains__, loose.letters))


def _count_uses(sources: Sequence[Source], normalizer: Normalizer, loose: Loose) -> Counter[str]:
    """Capitals show nothing, and nor does a source that never writes the proper letters."""
    uses: Counter[str] = Counter()
    for source in sources:
        if _is_proper("".join(source.words), loose):
            for word, count in zip(source.words, source.counts.tolist(), strict=True):
                if count and not word.isupper():
                    uses[normalizer.plain(word)] += count
    return uses


def _are_two_words(proper_uses: float, loose_uses: float, usual_ratio: float, loose: Loose) -> bool:
    ratio = loose_uses / proper_uses
    if loose_uses < MIN_USES or ratio <= EXCESS * usual_ratio:
        return False
    if loose.one_way:
        return ratio > ONE_WAY_RATIO
    return proper_uses >= MIN_USES and VARIANT_SHARE < ratio < 1 / VARIANT_SHARE


def _list_stems(word: str) -> list[str]:
    return [word[:-length] for length in range(1, MAX_ENDING + 1)]

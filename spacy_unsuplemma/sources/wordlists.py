"""wordfreq's frequency lists."""

from importlib.metadata import version

import numpy as np

from ..formats.wordfreq import get_band_count, read_bands
from ..store.installed import find_wordfreq_file
from ..text.normalize import Normalizer, has_number
from .vocabulary import Source


def read_wordfreq(lang: str, size: int) -> Source | None:
    """The head of the list for this very language, if there is one."""
    path = find_wordfreq_file(lang)
    if path is None:
        return None
    unfold = Normalizer(lang).unfold
    words: list[str] = []
    counts: list[float] = []
    for centibels, band in enumerate(read_bands(path)):
        # wordfreq writes every digit of a longer number as 0.
        kept = [unfold(word) for word in band if word.isalpha() or not has_number(word)]
        words += kept
        counts += [get_band_count(centibels)] * len(kept)
        if len(words) >= size:
            break
    name = f"wordfreq {version('wordfreq')} ({path.name.split('.')[0]})"
    return Source("wordfreq", name, "CC BY-SA 4.0", words, np.array(counts))

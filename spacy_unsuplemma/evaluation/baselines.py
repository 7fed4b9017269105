"""What we are measured against: the paper's baselines and oracle, and the peers."""

from collections.abc import Hashable, Sequence
from contextlib import suppress
from functools import cache

from ..model.similarity import simplify
from ..settings import DEFAULT_STEM_LENGTH

SNOWBALL_CODES = {"nb": "no", "nn": "no", "hr": "sr", "bs": "sr"}
SIMPLEMMA_CODES = {"no": "nb", "hr": "hbs", "bs": "hbs", "sr": "hbs"}


def paper_baselines(forms: Sequence[str], lemmas: Sequence[str]) -> dict[str, list[Hashable]]:
    """`form`, `form5` and `oracle` labels for lowercased forms and lemmas."""
    stem = cache(lambda word: simplify(word)[:DEFAULT_STEM_LENGTH])
    # As in the authors' script, the oracle is a table of types in which the last token wins.
    oracle = {}
    for form, lemma in zip(forms, lemmas, strict=True):
        oracle[form] = stem(form), lemma
        oracle[lemma] = stem(lemma), lemma
    return {
        "form": list(forms),
        "form5": [(stem(form), form[:5]) for form in forms],
        "oracle": [oracle[form] for form in forms],
    }


def peer_labels(tokens: Sequence[str], lang: str) -> dict[str, list[str]]:
    """From each peer that is installed and has the language."""
    labels = {}
    with suppress(ImportError, KeyError):
        import Stemmer

        stemmer = Stemmer.Stemmer(SNOWBALL_CODES.get(lang, lang))
        labels["snowball"] = stemmer.stemWords([token.lower() for token in tokens])
    with suppress(ImportError, ValueError):
        import simplemma

        code = SIMPLEMMA_CODES.get(lang, lang)
        labels["simplemma"] = [simplemma.lemmatize(token, code).lower() for token in tokens]
    return labels

"""Made-up languages whose lemmas are known."""

import random

import numpy as np

SUFFIXES = {"{}a": 10, "{}y": 6, "{}u": 4, "{}ou": 2, "{}ami": 1}
PREFIXES = {"m{}": 10, "wa{}": 6, "ki{}": 3, "vi{}": 2}


def stems(count=1500):
    chance = random.Random(0)
    found = {}
    while len(found) < count:
        syllables = (chance.choice("bdgklnprstz") + chance.choice("aeiou") for _ in range(3))
        found["".join(syllables) + chance.choice("dklnrst")] = None
    return list(found)


def counts(shapes=SUFFIXES):
    """Zipf's law over the stems, with some noise. Most frequent first."""
    chance = random.Random(1)
    found = {
        shape.format(stem): 1 + int(3000 * weight * chance.uniform(0.6, 1.4) / (rank + 10))
        for rank, stem in enumerate(stems())
        for shape, weight in shapes.items()
    }
    return dict(sorted(found.items(), key=lambda item: -item[1]))


def counts_file(shapes=SUFFIXES):
    return "".join(f"{word}\t{count}\n" for word, count in counts(shapes).items())


def text(shapes=SUFFIXES):
    words = [word for word, count in counts(shapes).items() for _ in range(1 + count // 5)]
    random.Random(2).shuffle(words)
    return "".join(" ".join(words[i : i + 9]) + ".\n" for i in range(0, len(words), 9))


def vectors(useless=False):
    """A stem's meaning plus a suffix's."""
    generator = np.random.default_rng(0)
    meanings = {key: generator.normal(size=24) for key in [*stems(), *SUFFIXES]}
    found = {
        shape.format(stem): (not useless) * (meanings[stem] + 0.4 * meanings[shape])
        + 0.2 * generator.normal(size=24)
        for stem in stems()
        for shape in SUFFIXES
    }
    return {word: found[word].astype("f") for word in counts()}


def vectors_file(rows):
    lines = [f"{word} {' '.join(f'{x:.3f}' for x in row)}\n" for word, row in rows.items()]
    return f"{len(rows)} {len(next(iter(rows.values())))}\n" + "".join(lines)


def share_right(lemmatizer, shapes=SUFFIXES):
    """Of the stems, those whose forms make exactly one cluster."""
    paradigms = [{shape.format(stem) for shape in shapes} for stem in stems()]
    return sum(set(lemmatizer.forms(min(forms))) == forms for forms in paradigms) / len(paradigms)

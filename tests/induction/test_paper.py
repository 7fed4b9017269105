"""The fast method against a plain, pair-by-pair reading of the paper."""

from itertools import combinations, product

import numpy as np
import pytest
from rapidfuzz.distance import Jaro
from unidecode import unidecode

from spacy_unsuplemma import UnsupLemmaError, train

from .. import toy

WORDS = """žena ženy ženou ženami znak znaky známý známe zemi země zeměmi pes psa psi psal psala
píše hrad hradu hrady hrdý hrdina hora horami hrát hraje strom stromy
strana strany starý stará ъ ь""".split()


def simplified(word):
    word = unidecode(word.lower())
    return word[:1] + "".join(letter for letter in word[1:] if letter not in "aeiouy")


def jaro_winkler(a, b):
    if not a or not b:
        return 1 / (len(a) + len(b) + 1)
    prefix = next((i for i in range(4) if a[i : i + 1] != b[i : i + 1] or i >= len(a)), 4)
    return Jaro.similarity(a, b) + 0.1 * prefix * (1 - Jaro.similarity(a, b))


def distance(a, b, cosine_factor, similarity):
    spelling = (jaro_winkler(a, b) + jaro_winkler(simplified(a), simplified(b))) / 2
    return (
        1 - {"jw": spelling, "cos": cosine_factor, "jwxcos": spelling * cosine_factor}[similarity]
    )


def reference(vectors, similarity, stem_length, threshold):
    def between(first, second):
        if simplified(first[0])[:stem_length] != simplified(second[0])[:stem_length]:
            return 9
        pairs = product(first, second)
        return np.mean(
            [distance(a, b, (vectors[a] @ vectors[b] + 1) / 2, similarity) for a, b in pairs]
        )

    clusters = [[word] for word in vectors]
    while True:
        first, second = min(combinations(clusters, 2), key=lambda pair: between(*pair))
        if between(first, second) >= threshold:
            return {word: cluster[0] for cluster in clusters for word in cluster}
        first += second
        clusters.remove(second)


@pytest.fixture
def vectors():
    rows = np.random.default_rng(0).normal(0.6, 1, (len(WORDS), 4)).round(3)
    return dict(zip(WORDS, rows, strict=True))


@pytest.mark.parametrize(
    ("similarity", "stem_length", "threshold"),
    [("jwxcos", 3, 0.4), ("jwxcos", 1, 0.5), ("jw", 2, 0.13), ("cos", 2, 0.3)],
)
def test_clusters_and_unknown_words(write, vectors, similarity, stem_length, threshold):
    path = write("a.vec", toy.vectors_file(vectors))
    options = {"similarity": similarity, "stem_length": stem_length, "threshold": threshold}
    lemmatizer = train("cs", vectors=path, method="paper", **options)
    expected = reference({w: v / np.linalg.norm(v) for w, v in vectors.items()}, **options)
    assert {word: lemmatizer(word) for word in WORDS} == expected
    assert 1 < len(set(expected.values())) < len(WORDS)

    for word in ("ženám", "stromem", "hrdinkami", "kočka"):
        stem = simplified(word)[:stem_length]
        near = {
            w: distance(word, w, 0.9, similarity)
            for w in WORDS
            if simplified(w)[:stem_length] == stem
        }
        nearest = min(near, key=near.get, default=None)
        joins = nearest and near[nearest] < threshold
        assert lemmatizer(word) == (expected[nearest] if joins else word)


def test_a_lowercase_entry_wins_over_its_twin_and_numbers_stand_alone(write):
    path = write("a.vec", "Hrad 1 0\nhradu 0 1\nhrad 0 1\nhrad1 0 1\n1998 1 1\n1999 1 1\n")
    lemmatizer = train("cs", vectors=path, method="paper", threshold=0.3)
    words = ["hradu", "hrad1", "hrad2", "1998", "1999"]
    assert lemmatizer.stemWords(words) == ["hrad", *words[1:]]


def test_a_block_past_the_limit_is_refused(write):
    words = ("str" + "".join(letters) for letters in product("abdefgiklmno", repeat=4))
    counts = write("c.txt", "".join(f"{word} 1\n" for word in words))
    with pytest.raises(UnsupLemmaError, match="limit is 15,000"):
        train("cs", counts=counts, method="paper", similarity="jw")

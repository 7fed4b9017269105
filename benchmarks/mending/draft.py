"""The clusters that the scorer gives, with what the multilingual embeddings show of their forms."""

from dataclasses import dataclass

from scipy import sparse

from pretraining.embeddings import load_shared_vectors
from spacy_unsuplemma.induction.arrays import first_alike
from spacy_unsuplemma.induction.clusters import Clusters
from spacy_unsuplemma.induction.letters import Letters
from spacy_unsuplemma.sources.vocabulary import Array, Vocabulary

from .comparer import Comparer


@dataclass(frozen=True)
class Draft:
    vocabulary: Vocabulary
    clusters: Clusters
    letters: Letters  # of the forms, and then of the made-up names
    links: sparse.csr_array  # forms × forms: the scores of the likelier pairs
    heads: Array  # for each form, the commonest of its cluster
    rows: Array  # of the forms that are one token
    vectors: Array  # theirs
    comparer: Comparer
    seen: bool  # whether the scorer was fitted on this language, and so errs less

    @classmethod
    def of(
        cls, vocabulary: Vocabulary, clusters: Clusters, comparer: Comparer, seen: bool
    ) -> Draft:
        size, links = len(vocabulary), clusters.links
        return cls(
            vocabulary,
            clusters,
            Letters([*vocabulary.forms, *(name.form for name in clusters.made_up)]),
            sparse.csr_array((links.scores, tuple(links.rows)), (size, size)),
            first_alike(clusters.lemmas[:size]),
            *load_shared_vectors(list(map(vocabulary.normalizer.lower, vocabulary.spellings))),
            comparer,
            seen,
        )

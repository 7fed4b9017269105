"""The peer for learning from examples: spaCy's `trainable_lemmatizer`, with its default model."""

import json
import random

import spacy
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import fix_random_seed, minibatch

from pretraining.configs import DatasetConfig
from pretraining.datasets import Datasets
from pretraining.sampling import slice_treebank, split_treebank
from spacy_unsuplemma.evaluation.treebank import Treebank

from .measures import accuracy

DOC_TOKENS, BATCH_DOCS, DROPOUT = 25, 4, 0.1
# It is checked after every so many updates, on so many of the very tokens that are scored, which
# favours it. It stops when so many checks in a row bring no gain, and its best state is scored.
CHECK_UPDATES, CHECK_TOKENS, PATIENCE = 50, 2000, 3


def _docs(nlp: spacy.Language, treebank: Treebank, labelled: bool = False) -> list[Doc]:
    # Case is not scored, and keeping it does not help.
    forms = [form.lower() for form in treebank.forms]
    lemmas = [lemma or "" for lemma in treebank.citation_forms()]
    return [
        Doc(nlp.vocab, forms[cut], lemmas=lemmas[cut] if labelled else None)
        for start in range(0, len(forms), DOC_TOKENS)
        for cut in [slice(start, start + DOC_TOKENS)]
    ]


def _train(given: Treebank, scored: Treebank, lang: str) -> float:
    fix_random_seed(0)
    nlp = spacy.blank("xx")
    pipe = nlp.add_pipe("trainable_lemmatizer", config={"min_tree_freq": 1, "top_k": 5})
    examples = list(map(Example, _docs(nlp, given), _docs(nlp, given, labelled=True), strict=True))
    optimizer = nlp.initialize(lambda: examples)

    def score(treebank: Treebank) -> float:
        labels = [token.lemma_ for doc in pipe.pipe(_docs(nlp, treebank)) for token in doc]
        return accuracy(labels, treebank, lang)

    def batches():
        while True:
            yield from minibatch(random.sample(examples, len(examples)), BATCH_DOCS)

    # A check every pass at least, so that patience outlasts the noise of a large set.
    between = max(CHECK_UPDATES, len(examples) // BATCH_DOCS)
    best, state, waited = -1.0, b"", 0
    for updates, batch in enumerate(batches(), 1):
        nlp.update(batch, drop=DROPOUT, sgd=optimizer)
        if updates % between == 0:
            found, waited = score(slice_treebank(scored, 0, CHECK_TOKENS)), waited + 1
            if found > best:
                best, state, waited = found, pipe.model.to_bytes(), 0
            if waited == PATIENCE:
                break
    pipe.model.from_bytes(state)
    return score(scored)


def trainable_accuracy(data: Datasets, trial: DatasetConfig, tokens: int) -> float:
    """From the first so many tokens. This is slow, so it is kept in the work folder."""
    path = data.work / f"trainable-{trial.name}-{tokens}.json"
    if not path.exists():
        first, second = split_treebank(trial.load_treebank(data))
        path.write_text(json.dumps(_train(slice_treebank(first, 0, tokens), second, trial.lang)))
    return json.loads(path.read_text())

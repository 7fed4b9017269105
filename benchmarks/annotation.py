"""What 200 actions on the `annotate` page are worth, with a treebank as the speaker.

It uses the shipped weights, and so only the small corpora whose languages they never saw.
"""

import tempfile
from pathlib import Path
from statistics import mean

from joblib import Parallel, delayed

from pretraining.configs import SMALL, DatasetConfig
from pretraining.datasets import Datasets, format_markdown_table, make_parser, open_datasets
from pretraining.sampling import get_commonest_lemmas, split_treebank
from spacy_unsuplemma import Lemmatizer, UnsupLemmaError
from spacy_unsuplemma.annotation.session import Session
from spacy_unsuplemma.evaluation.treebank import Treebank, treebank_language
from spacy_unsuplemma.induction.scorer.stages import load_scorer
from spacy_unsuplemma.model.table import Table
from spacy_unsuplemma.settings import resolve_settings
from spacy_unsuplemma.sources.supervision_files import read_supervision
from spacy_unsuplemma.training import Learner

from .measures import on_tokens
from .teaching import reviewed

ACTION_COUNT, ACTIONS_PER_ROUND = 200, 50


def choose_action(session: Session, lemmas: dict[str, str]) -> dict:
    """Move each wrong member and then accept. A form that `lemmas` lacks is left as it is."""
    key = session.round.lemmatizer.normalizer.key
    members = enumerate(session.card.members)
    known = {i: lemmas[m.form] for i, m in members if m.form in lemmas and not m.moved_to}
    if not known:
        return {"action": "skip"}
    lemma = max(known.values(), key=list(known.values()).count)
    for index, other in known.items():
        if key(other) != key(lemma):
            return {"action": "move", "index": index, "text": other}
    return {"action": "accept", "text": lemma}


def simulate(data: Datasets, config: DatasetConfig) -> dict[str, dict]:
    learner = Learner(config.lang, config.load_sources(data), resolve_settings())
    first, second = split_treebank(treebank := config.load_treebank(data))
    tables = {
        "No labels": (unsupervised := learner.fit(None)),
        "200 sheet rows, knowing the first half": reviewed(unsupervised, first, learner.fit)[1],
        "200 actions, knowing the first half": simulate_page(learner, first),
        "200 actions, knowing every word": simulate_page(learner, treebank),
    }
    return {
        name: on_tokens(Lemmatizer(table), second, config.lang, only_known=True)
        for name, table in tables.items()
    }


def simulate_page(learner: Learner, known: Treebank) -> Table:
    vocabulary = learner.vocabulary
    lemmas = get_commonest_lemmas(known, vocabulary.normalizer)

    def fit(path: Path | None) -> Table:
        return learner.fit(read_supervision(vocabulary.lang, [path] if path else [], []))

    with tempfile.TemporaryDirectory() as directory:
        counts = dict(zip(vocabulary.forms, vocabulary.counts, strict=True))
        session = Session(Path(directory, "answers.csv"), fit, fit(None), counts, {})
        for version in range(ACTION_COUNT):
            try:
                session.apply_action(version, **choose_action(session, lemmas))
            except UnsupLemmaError:  # the treebank's lemma is not one word
                session.apply_action(version, "skip")
            if (version + 1) % ACTIONS_PER_ROUND == 0:
                session.retrain()
    return session.round.lemmatizer.table


def summarize_results(results: list[dict[str, dict]], name: str) -> list[object]:
    pairs = [(result["No labels"], result[name]) for result in results]
    return [
        name,
        mean(after["accuracy"] for _, after in pairs),
        mean(100 - 100 * (100 - b["accuracy"]) / (100 - a["accuracy"]) for a, b in pairs),
        mean(100 - 100 * b["error"] / a["error"] for a, b in pairs),
    ]


def main() -> None:
    data = open_datasets(make_parser(__doc__).parse_args())
    seen = {treebank_language(f"{name}-ud-") for name in load_scorer().about["treebanks"]}
    configs = [config for config in SMALL if config.lang not in seen]
    results = Parallel(-1)(delayed(simulate)(data, config) for config in configs)
    header = [
        f"{len(configs)} corpora",
        "Lemma accuracy",
        "Wrong lemmas removed",
        "Cluster error removed",
    ]
    print(format_markdown_table(header, [summarize_results(results, name) for name in results[0]]))


if __name__ == "__main__":
    main()

"""Other tools on the treebanks of `accuracy`'s parts `default` and `small`, beside its results."""

import json
from statistics import mean

from pretraining.configs import FOLDS, DatasetConfig
from pretraining.datasets import Datasets, format_markdown_table, make_parser, open_datasets
from spacy_unsuplemma.evaluation.baselines import peer_labels

from .accuracy import PARTS
from .measures import on_tokens

PEERS = {"snowball": "Snowball", "simplemma": "simplemma", "five": "First five letters"}


def peer_scores(data: Datasets, trial: DatasetConfig) -> dict[str, dict]:
    treebank = trial.load_treebank(data)
    words = sorted({*treebank.forms, *(form.lower() for form in treebank.forms)})
    labels = peer_labels(words, trial.lang) | {"five": [word.lower()[:5] for word in words]}
    only_known = trial.source == "own"
    return {
        peer: on_tokens(dict(zip(words, found, strict=True)).get, treebank, trial.lang, only_known)
        for peer, found in labels.items()
    }


def means(results: list[dict]) -> str:
    return f"{mean(r['ratio'] for r in results):.2f}, {mean(r['accuracy'] for r in results):.0f}"


def main() -> None:
    data, rows = open_datasets(make_parser(__doc__).parse_args()), []
    for part in ("default", "small"):
        if not (path := data.work / f"{part}.json").exists():
            raise SystemExit(f"Run `python -m benchmarks.accuracy {part}` first.")
        ours = json.loads(path.read_text())
        theirs = {trial.name: peer_scores(data, trial) for trial in PARTS[part][0]}
        for peer, title in PEERS.items():
            served = {name: found[peer] for name, found in theirs.items() if peer in found}
            beside = (means([r for r in ours[kind] if r["name"] in served]) for kind in FOLDS)
            count = f"{len(served)} of {len(theirs)}"
            rows.append([f"`{part}`", title, count, means(list(served.values())), *beside])
    header = ["Part", "Peer", "Treebanks that it serves", "Its figures"]
    print(format_markdown_table([*header, *(f"Ours, {kind} out" for kind in FOLDS)], rows))


if __name__ == "__main__":
    main()

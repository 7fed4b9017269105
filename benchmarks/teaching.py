"""What examples, review and headwords are worth, on the second half of each treebank.

Each part's results are also kept in the work folder, as JSON.
"""

import json
import random
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from statistics import mean

from joblib import Parallel, delayed

from pretraining.configs import DEFAULT_SET, FOLDS, SIZE, SMALL, DatasetConfig
from pretraining.datasets import Datasets, format_markdown_table, make_parser, open_datasets
from pretraining.episodes import NOISE_RATE, add_label_noise
from pretraining.folds import (
    THRESHOLD,
    induce_unsupervised,
    load_fold_scorer,
    load_fold_teacher,
    make_table,
)
from pretraining.sampling import (
    count_examples,
    get_commonest_lemmas,
    sample_headwords,
    slice_treebank,
    split_treebank,
)
from spacy_unsuplemma import Lemmatizer
from spacy_unsuplemma.evaluation.treebank import Treebank
from spacy_unsuplemma.induction.paradigms import induce
from spacy_unsuplemma.induction.teaching.stage import teach, usable_lessons
from spacy_unsuplemma.model.table import Table
from spacy_unsuplemma.review.ranking import rank_questions
from spacy_unsuplemma.sources.loading import make_example_source
from spacy_unsuplemma.sources.supervision import Supervision
from spacy_unsuplemma.sources.supervision_files import read_supervision
from spacy_unsuplemma.training import usable_vocabulary

from .accuracy import Results, side_by_side, summary
from .curve import draw_curve
from .measures import on_tokens
from .trainable import trainable_accuracy

SETS = {"small": SMALL, "large": DEFAULT_SET}
ROUNDS, ROUND_ROWS = 4, 50
# The numbers of labelled tokens. The fewer are tried, like mistakes, only with the language out.
TOKENS = 1000, 10_000
FEWER_TOKENS = {"small": (10, 30, 100, 300, 3000), "large": (100,)}
CURVE = 100, 300, 1000, 3000, 10_000


def reviewed(table: Table, known: Treebank, taught: Callable[[Supervision], Table]):
    """The answers and the last table. A row that `known` cannot answer still counts."""
    lemmas = get_commonest_lemmas(known, table.normalizer)
    asked: list[str] = []
    for _ in range(ROUNDS):
        asked += [table.forms[row] for row in rank_questions(table, ROUND_ROWS, asked)]
        answers = Counter((form, lemmas[form]) for form in asked if form in lemmas)
        table = taught(Supervision(answers))
    return answers, table


def measure(
    data: Datasets, size: str, trial: DatasetConfig, left_out: str, hunspell: Path | None
) -> dict:
    vocabulary, clusters = induce_unsupervised(data, trial, left_out)
    teacher, treebank = load_fold_teacher(data, trial.lang, left_out), trial.load_treebank(data)
    first, second = split_treebank(treebank)

    def taught(lessons: Supervision) -> Table:
        return make_table(*teach(vocabulary, clusters, lessons, teacher))

    def score(table: Table) -> dict[str, float]:
        return on_tokens(Lemmatizer(table), second, trial.lang, only_known=size == "small")

    before = make_table(vocabulary, clusters)
    answers, after = reviewed(before, first, taught)
    found = {"name": trial.name, "0": score(before), "review": score(after)}
    found["headwords"] = score(taught(Supervision(headwords=sample_headwords(treebank))))
    thorough = left_out == "language"
    for tokens in (*TOKENS, *FEWER_TOKENS[size] * thorough):
        if tokens <= len(first.forms):
            found[str(tokens)] = score(
                taught(Supervision(count_examples(slice_treebank(first, 0, tokens))))
            )
            if tokens in TOKENS or (tokens in CURVE and size == "small" and is_long(first)):
                found[str(tokens)]["peer"] = trainable_accuracy(data, trial, tokens)
    if thorough:
        for name, right in (
            ("review", answers),
            ("1000", count_examples(slice_treebank(first, 0, 1000))),
        ):
            careless = add_label_noise(right, NOISE_RATE, random.Random(trial.name))
            found[name]["careless"] = score(taught(Supervision(careless)))["accuracy"]
    if size == "small" and "1000" in found:
        lessons = Supervision(count_examples(slice_treebank(first, 0, 1000)))
        own = usable_vocabulary(trial.lang, [make_example_source(lessons)], SIZE)
        learnt = induce(own, THRESHOLD, load_fold_scorer(data, trial.lang, left_out))
        found["alone"] = score(make_table(*teach(own, learnt, lessons, teacher)))
    if thorough and size == "large" and hunspell:
        for path in sorted(hunspell.glob(f"{trial.lang}[._]*dic"))[:1]:
            lessons = usable_lessons(vocabulary, clusters, read_supervision(trial.lang, [], [path]))
            found["hunspell"] = score(taught(lessons) if lessons else before) | {"file": path.name}
    return found


def is_long(half: Treebank) -> bool:
    return len(half.forms) >= max(TOKENS)


def _mean(name: str, of: Callable[[dict, dict], float], key: str = "accuracy"):
    """Over the treebanks that have this figure. `of` also gets the result without labels."""

    def over(results: list[dict]) -> float | None:
        values = [of(r[name], r["0"]) for r in results if key in r.get(name, {})]
        return mean(values) if values else None

    return over


def _removed(after: dict, before: dict) -> float:
    return 100 * (1 - (100 - after["accuracy"]) / (100 - before["accuracy"]))


def _error_removed(after: dict, before: dict) -> float:
    return 100 * (1 - after["error"] / before["error"])


def _against_peer(result: dict, _: dict) -> float:
    return (100 - result["accuracy"]) / (100 - result["peer"])


def _worst_fall(results: list[dict]) -> float:
    curves = ([r[n]["accuracy"] for n in sorted(filter(str.isdigit, r), key=int)] for r in results)
    return max(max(curve[: n + 1]) - x for curve in curves for n, x in enumerate(curve))


def _carelessness(results: list[dict], name: str) -> str | None:
    costs = [r[name]["accuracy"] - r[name]["careless"] for r in results if "careless" in r[name]]
    return f"{mean(costs):.1f}, at worst {max(costs):.1f}" if costs else None


GIVEN = {
    "0": "Nothing",
    "1000": "1,000 tokens",
    "10000": "10,000 tokens",
    "review": "200 reviewed rows",
    "headwords": "Headwords",
}


def report(results: Results) -> str:
    measures = {}
    for name, given in GIVEN.items():
        measures[f"{given}: lemma accuracy"] = _mean(name, lambda r, _: r["accuracy"])
        if name in map(str, TOKENS):
            measures[f"{given}: spaCy's"] = _mean(name, lambda r, _: r["peer"])
            measures[f"{given}: our wrong lemmas ÷ spaCy's"] = _mean(name, _against_peer)
        elif name != "0":
            measures[f"{given}: wrong lemmas removed, %"] = _mean(name, _removed)
            measures[f"{given}: cluster error removed, %"] = _mean(name, _error_removed)
    measures["1,000 tokens and no other source: lemma accuracy"] = _mean(
        "alone", lambda r, _: r["accuracy"]
    )
    measures["The most that more tokens cost any language"] = _worst_fall
    for name in ("1000", "review"):
        title = f"{GIVEN[name]}, 1 in 20 wrong: points lost"
        measures[title] = lambda results, name=name: _carelessness(results, name)
    columns = {
        given: lambda r, name=name: f"{r[name]['accuracy']:.1f}" if name in r else ""
        for name, given in GIVEN.items()
    }
    tables = summary(results, measures), side_by_side(results, "Treebank", columns)
    return "\n".join([*tables, *_dictionaries(results)])


def _dictionaries(results: Results) -> list[str]:
    def change(r: dict, key: str, digits: int) -> str:
        return f"{r['0'][key]:.{digits}f} → {r['hunspell'][key]:.{digits}f}"

    rows = [
        [r["hunspell"]["file"], change(r, "accuracy", 1), change(r, "ratio", 2)]
        for r in results.get("language", [])
        if "hunspell" in r
    ]
    return (
        [format_markdown_table(["Dictionary", "Lemma accuracy", "Error ratio"], rows)]
        if rows
        else []
    )


def main() -> None:
    parser = make_parser(__doc__)
    parser.add_argument("parts", nargs="*", help="small or large; both by default")
    parser.add_argument("--left-out", nargs="+", default=list(FOLDS), choices=[*FOLDS, "nothing"])
    parser.add_argument("--languages", nargs="+", help="only these")
    parser.add_argument("--hunspell", type=Path, help="a folder of Debian's dictionaries")
    parser.add_argument("--chart", type=Path, help="where to draw the part `small`")
    options = parser.parse_args()
    data = open_datasets(options)
    for size in options.parts or SETS:
        trials = [t for t in SETS[size] if t.lang in (options.languages or [t.lang])]
        results = {
            kind: Parallel(-1)(
                delayed(measure)(data, size, trial, kind, options.hunspell) for trial in trials
            )
            for kind in options.left_out
        }
        (data.work / f"teaching-{size}.json").write_text(json.dumps(results))
        print(f"## {size}\n\n{report(results)}", flush=True)
        if options.chart and size == "small":
            long = [r for r in results["language"] if str(max(TOKENS)) in r]
            options.chart.write_text(draw_curve(long, CURVE), "utf-8")


if __name__ == "__main__":
    main()

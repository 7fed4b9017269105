"""The published accuracy, from the scorers that `pretraining.refit --folds` fitted.

Each part's results are also kept in the work folder, as JSON.
"""

import json
from dataclasses import replace
from pathlib import Path
from statistics import mean, median

from joblib import Parallel, delayed

from pretraining.configs import (
    BEST_SOURCE,
    DEFAULT_SET,
    FOLDS,
    PRETRAINING_CONFIGS,
    SMALL,
    TEXTS,
    UNIMORPH,
    DatasetConfig,
)
from pretraining.datasets import Datasets, format_markdown_table, make_parser, open_datasets
from pretraining.folds import build_fold_tables, load_default_tables
from spacy_unsuplemma import Lemmatizer
from spacy_unsuplemma.evaluation.baselines import peer_labels
from spacy_unsuplemma.evaluation.report import format_svg
from spacy_unsuplemma.evaluation.scores import score
from spacy_unsuplemma.evaluation.treebank import Treebank
from spacy_unsuplemma.text.normalize import normalizer_for

from .measures import measure_oov_accuracy, on_everyday_words, on_pairs, on_tokens

Results = dict[str, list[dict]]  # by what was left out, a result for each trial
GROWTH_WORDS = 10_000, 100_000, 1_000_000, None


def measure(
    data: Datasets, part: str, trial: DatasetConfig, left_out: list[str]
) -> dict[str, dict]:
    treebank, lang, results = trial.load_treebank(data), trial.lang, {}
    tables = (
        load_default_tables(data, lang, left_out)
        if part == "default"
        else build_fold_tables(data, trial, left_out)
    )
    for kind, table in tables.items():
        label = Lemmatizer(table)
        if part == "unimorph":
            found = on_pairs(label, treebank, lang, set(trial.load_vocabulary(data).forms))
        elif part == "best":
            found = score(label, treebank, peers=kind == left_out[0])
        else:
            found = on_tokens(label, treebank, lang, only_known=part == "small")
        if part in ("default", "lists"):
            found |= on_everyday_words(label, treebank, lang)
            found["oov_accuracy"] = measure_oov_accuracy(label, treebank)
            found["snowball_joined"] = snowball_joined(treebank, lang)
        results[kind] = found | {"name": trial.name, "source": trial.source, "words": trial.words}
    if part == "best" and lang in {trial.lang for trial in DEFAULT_SET}:
        for kind, table in load_default_tables(data, lang, left_out).items():
            results[kind]["default_error"] = score(Lemmatizer(table), treebank, False)["error"]
    return results


def snowball_joined(treebank: Treebank, lang: str) -> float:
    words = sorted({word for word in (*treebank.forms, *treebank.citation_forms()) if word})
    words = [normalizer_for(lang).plain(word) or word.lower() for word in words]
    stems = dict(zip(words, peer_labels(words, lang).get("snowball", words), strict=True))
    return on_everyday_words(stems.get, treebank, lang)["joined"]


def gain(result: dict) -> float:
    return result["accuracy"] - result["word_accuracy"]


def summary(results: Results, measures: dict) -> str:
    header = [
        "Measure",
        *("As shipped" if kind == "nothing" else f"{kind.capitalize()} out" for kind in results),
    ]
    return format_markdown_table(
        header, [[name, *map(of, results.values())] for name, of in measures.items()]
    )


def side_by_side(results: Results, title: str, columns: dict) -> str:
    """A row for each trial. A cell has the figure for each kind of fold."""

    def cell(shown: list[str]) -> str:
        return " / ".join(shown if len(set(shown)) > 1 else shown[:1])

    rows = [
        [same[0]["name"], *(cell(list(map(show, same))) for show in columns.values())]
        for same in zip(*results.values(), strict=True)
    ]
    return format_markdown_table([title, *columns], rows)


def mean_of(key: str):
    return lambda results: mean(r[key] for r in results)


def shown(key: str, digits: int = 0):
    return lambda result: f"{result[key]:.{digits}f}"


SMALL_MEASURES = {
    "Error ratio, mean": mean_of("ratio"),
    "Error ratio, worst": lambda results: max(r["ratio"] for r in results),
    "Lemma accuracy over words as they are, mean gain": lambda results: mean(map(gain, results)),
    "Treebanks where that gain is below zero": lambda results: sum(gain(r) < 0 for r in results),
}
TOKEN_COLUMNS = {
    "Error ratio": shown("ratio", 2),
    "Lemma accuracy of words": shown("word_accuracy", 1),
    "Ours": shown("accuracy", 1),
}
EVERYDAY = "joined", "mixed", "named"


def small(results: Results) -> str:
    return (
        summary(results, SMALL_MEASURES) + "\n" + side_by_side(results, "Treebank", TOKEN_COLUMNS)
    )


def everyday(results: Results) -> str:
    means = {"Error ratio": mean_of("ratio"), "Lemma accuracy": mean_of("accuracy")}
    means["Lemma accuracy on OOV words"] = mean_of("oov_accuracy")
    means |= {f"Everyday words {key}": mean_of(key) for key in EVERYDAY}
    means["Languages where Snowball joins more"] = lambda results: sum(
        r["snowball_joined"] > r["joined"] for r in results
    )
    columns = TOKEN_COLUMNS | {key.capitalize(): shown(key) for key in EVERYDAY}
    return summary(results, means) + "\n" + side_by_side(results, "Treebank", columns)


def unimorph(results: Results) -> str:
    columns = {key.capitalize(): shown(key) for key in ("forms", "precision", "recall")}
    return side_by_side(results, "Tables", {"Source": lambda r: r["source"]} | columns)


def growth(results: Results) -> str:
    rows: dict[tuple[str, str], list[str]] = {}
    for r in next(iter(results.values())):
        cells = rows.setdefault(
            (r["source"].removeprefix("text/"), r["name"]), [f"{r['word_accuracy']:.0f}"]
        )
        cells.append(f"{r['ratio']:.2f}, {r['accuracy']:.0f}")
    header = [
        "Text",
        "Treebank",
        "Words as they are",
        *(f"{n:,}" if n else "All" for n in GROWTH_WORDS),
    ]
    gaps = {key: [""] * (len(GROWTH_WORDS) + 1 - len(cells)) for key, cells in rows.items()}
    return format_markdown_table(
        header, [[*key, *cells[:-1], *gaps[key], cells[-1]] for key, cells in rows.items()]
    )


def best(results: Results) -> str:
    def ratios(results: list[dict]) -> list[float]:
        return [r["error"] / r["published"] for r in results if r["published"]]

    first = next(iter(results.values()))

    def against_snowball(results: list[dict]) -> float:
        both = zip(results, first, strict=True)
        return median(
            r["content_error"] / p["snowball"]["content_error"] for r, p in both if "snowball" in p
        )

    measures = {
        "Error ÷ the paper's, median": lambda results: median(ratios(results)),
        "That median, with each default model in place of its source": lambda results: median(
            r.get("default_error", r["error"]) / r["published"] for r in results if r["published"]
        ),
        "Error ÷ the paper's, mean": lambda results: mean(ratios(results)),
        f"Treebanks where we beat the paper, of {len(ratios(first))}": lambda results: sum(
            x < 1 for x in ratios(results)
        ),
        "NOUN/VERB/ADJ error ÷ Snowball's, median": against_snowball,
        "Lemma accuracy over words as they are, mean gain": lambda results: mean(
            r["lemma_accuracy"] - r["form"]["lemma_accuracy"] for r in results
        ),
    }
    rows = [
        [
            r["name"],
            r["source"].split("/")[0],
            r["form"]["error"],
            r["published"],
            " / ".join(f"{each['error']:.2f}" for each in (r, *others)),
            *(r.get(peer, {}).get("error") for peer in ("snowball", "simplemma")),
            f"{r['form']['lemma_accuracy']:.1f} → {r['lemma_accuracy']:.1f}",
        ]
        for r, *others in zip(*results.values(), strict=True)
    ]
    header = ["Treebank", "Source", "Words as they are", "Paper", "Ours", "Snowball", "simplemma"]
    return (
        summary(results, measures) + "\n" + format_markdown_table([*header, "Lemma accuracy"], rows)
    )


GROWTH = [
    replace(trial, words=words)
    for trial, total in TEXTS.items()
    for words in GROWTH_WORDS
    if words is None or words < total
]
PARTS = {
    "small": (SMALL, small),
    "lists": (DEFAULT_SET, everyday),
    "default": (DEFAULT_SET, everyday),
    "best": (BEST_SOURCE, best),
    "unimorph": (UNIMORPH, unimorph),
    "growth": (GROWTH, growth),
}


def main() -> None:
    parser = make_parser(__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; all by default")
    parser.add_argument("--left-out", nargs="+", default=list(FOLDS), choices=[*FOLDS, "nothing"])
    parser.add_argument("--languages", nargs="+", help="only these")
    parser.add_argument("--chart", type=Path, help="where to draw the part `best`")
    options = parser.parse_args()
    data = open_datasets(options)
    for part in options.parts or PARTS:
        trials, report = PARTS[part]
        trials = [t for t in trials if t.lang in (options.languages or [t.lang])]
        if "nothing" in options.left_out:  # the shipped weights saw these languages' sentences
            trials = [t for t in trials if all(t.lang != c.lang for c in PRETRAINING_CONFIGS)]
        kinds = options.left_out[:1] if part == "growth" else options.left_out
        found = Parallel(-1)(delayed(measure)(data, part, trial, kinds) for trial in trials)
        results = {kind: [each[kind] for each in found] for kind in kinds}
        (data.work / f"{part}.json").write_text(json.dumps(results))
        print(f"## {part}\n\n{report(results)}", flush=True)
        if options.chart and part == "best":
            options.chart.write_text(format_svg(results[kinds[0]]), "utf-8")


if __name__ == "__main__":
    main()

"""The paper's three tables, from whatever vectors and treebanks are there."""

import math
from pathlib import Path
from statistics import mean, median

from pretraining.datasets import Datasets, format_markdown_table, make_parser, open_datasets
from spacy_unsuplemma import Lemmatizer
from spacy_unsuplemma.cli import exit_on_error
from spacy_unsuplemma.evaluation.published import PUBLISHED
from spacy_unsuplemma.evaluation.scores import score
from spacy_unsuplemma.evaluation.treebank import read_treebank, treebank_language
from spacy_unsuplemma.settings import SIMILARITIES, resolve_settings
from spacy_unsuplemma.sources.combine import combine
from spacy_unsuplemma.sources.loading import load_sources
from spacy_unsuplemma.training import build_table

SIZES = (1000, 10_000, 100_000, 1_000_000)


def language_of(treebank: str) -> str:
    return str(treebank_language(f"{treebank}-ud-")).replace("no", "nb")


def find_vectors(data: Datasets, lang: str) -> Path | None:
    """The paper's own if they were downloaded, and otherwise spaCy's."""
    file = data.directory / "vectors" / f"cc.{lang.replace('nb', 'no')}.300.vec.gz"
    return file if file.is_file() else data.find_pipeline(lang)


def run(lang: str, sources: list, similarity: str = "jwxcos") -> Lemmatizer:
    return Lemmatizer(build_table(lang, sources, resolve_settings("paper", similarity=similarity)))


def format_oov_table(data: Datasets, name: str) -> str:
    """Return Table 1 for treebank `name`. Without vectors, wordfreq's list ranks the words."""
    lang = language_of(name)
    if (path := data.find_treebank(name)) is None:
        return f"Table 1 needs {name}.\n"
    treebank, vectors = read_treebank(path), find_vectors(data, lang)
    tokens = [form.lower() for form in treebank.forms]
    title = f"Table 1, on {name}, from {vectors.name if vectors else 'wordfreq'}."
    rows: list[list[object]] = []
    for size in SIZES:
        sources = load_sources(lang, size, vectors=vectors, wordlist_from=math.inf)
        known = {word.lower() for word in sources[-1].words}
        oov_percentage = 100 * sum(token not in known for token in tokens) / len(tokens)
        form_count = len(combine(lang, sources[-1:], size))
        rows.append([f"{len(sources[-1].words):,}", f"{form_count:,}", oov_percentage])
        if vectors and size == SIZES[2]:
            error = score(run(lang, sources), treebank)["error"]
            title += f" With {size:,} entries the error is {error:.2f}."
    return f"{title}\n\n{format_markdown_table(['Entries', 'Forms', 'Unknown tokens, %'], rows)}"


def tables_two_and_three(data: Datasets) -> str:
    rows: list[list[object]] = []
    errors: dict[str, list[float]] = {key: [] for key in ("baseline", *SIMILARITIES, "oracle")}
    no_treebank, no_vectors, worst = [], [], 0.0
    for name, published in PUBLISHED.items():
        lang, path = language_of(name), data.find_treebank(name)
        if path is None:
            no_treebank.append(name)
            continue
        treebank, vectors = read_treebank(path), find_vectors(data, lang)
        sources = (
            load_sources(lang, SIZES[2], vectors=vectors, wordlist_from=math.inf) if vectors else []
        )
        # Without vectors, an empty table still gives the baseline and the oracle.
        measures = SIMILARITIES if vectors else SIMILARITIES[:1]
        scores = {s: score(run(lang, sources, s), treebank, peers=False) for s in measures}
        r = scores["jwxcos"]
        worst = max(
            worst, abs(r["baseline"] - published.baseline), abs(r["oracle"] - published.oracle)
        )
        ours = [r["error"], r["error_reduction"], vectors.name] if vectors else [None] * 3
        rows.append([name, r["baseline_kind"], r["baseline"], r["oracle"], published.error, *ours])
        if vectors:
            for key, found in errors.items():
                found.append(scores[key]["error"] if key in scores else r[key])
        else:
            no_vectors.append(name)
    header = [
        "Treebank",
        "Kind",
        "Baseline",
        "Oracle",
        "Published",
        "Rerun",
        "Reduction, %",
        "Vectors",
    ]
    summary = [[key, mean(found), median(found)] for key, found in errors.items() if found]
    return "\n".join(
        [
            f"Table 2. Baseline and oracle are within {worst:.3f} of the paper's.\n",
            format_markdown_table(header, rows),
            f"Table 3, over the {len(errors['oracle'])} treebanks that have vectors.\n",
            format_markdown_table(["Measure", "Mean error", "Median error"], summary),
            f"Missing treebanks: {', '.join(no_treebank) or 'none'}.",
            f"Missing vectors: {', '.join(no_vectors) or 'none'}.\n",
        ]
    )


def main() -> None:
    data = open_datasets(make_parser(__doc__).parse_args())
    oov_tables = [format_oov_table(data, name) for name in ("cs_pdt", "de_gsd")]
    text = "\n".join([*oov_tables, tables_two_and_three(data)])
    (data.work / "reproduce.md").write_text(text, "utf-8")
    print(text)


if __name__ == "__main__":
    exit_on_error(main)

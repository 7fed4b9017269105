"""Model wheels from wordfreq's lists, and a table of their sizes, licences and scores."""

from pathlib import Path

from spacy_unsuplemma import Lemmatizer, UnsupLemmaError, train
from spacy_unsuplemma.cli import exit_on_error
from spacy_unsuplemma.evaluation.card import format_card_scores
from spacy_unsuplemma.evaluation.report import Result
from spacy_unsuplemma.evaluation.scores import score
from spacy_unsuplemma.evaluation.treebank import read_treebanks
from spacy_unsuplemma.store.wheel import build_wheel

from .datasets import format_markdown_table, list_wordfreq_languages, make_parser


def score_treebanks(lemmatizer: Lemmatizer, data: Path) -> list[Result]:
    try:
        treebanks = read_treebanks([data / "ud-2.3"], lemmatizer.lang)
    except UnsupLemmaError:
        return []
    return [score(lemmatizer, treebank, peers=False) for treebank in treebanks]


def format_result(result: Result) -> str:
    figures = result.get("first_morpheme") or {**result, "form": result["form"]["error"]}
    mark = "\\*" if result["scorer_saw_language"] else ""
    return f"{result['treebank']} {figures['form']:.2f} → {figures['error']:.2f}{mark}"


def main() -> None:
    parser = make_parser(__doc__)
    parser.add_argument("languages", help="codes with commas between them, or all")
    parser.add_argument("--output", type=Path, default=Path("packages"))
    options = parser.parse_args()
    every = list_wordfreq_languages()
    rows: list[list[object]] = []
    for lang in (
        every if options.languages == "all" else options.languages.replace(",", " ").split()
    ):
        lemmatizer = train(lang)
        table, results = lemmatizer.table, score_treebanks(lemmatizer, options.data)
        wheel = build_wheel(table, options.output, format_card_scores(table, results))
        print(wheel, flush=True)
        sizes = [f"{len(table.forms):,}", f"{len(set(table.lemmas)):,}", wheel.stat().st_size / 1e6]
        rows.append(
            [
                wheel.name.split("-")[0],
                *sizes,
                table.licence,
                ", ".join(map(format_result, results)),
            ]
        )
    header = ["Package", "Forms", "Lemmas", "MB", "Licence", "Error: words as they are → ours"]
    note = "\\* The network was pretrained on this language, so expect less on other text."
    text = f"{format_markdown_table(header, rows)}\n{note}\n"
    (options.output / "README.md").write_text(text, "utf-8")
    print(text)


if __name__ == "__main__":
    exit_on_error(main)

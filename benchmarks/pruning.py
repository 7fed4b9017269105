"""What a wheel loses in accuracy by leaving out the rare words of the text it was trained on."""

from pretraining.configs import FOLDS, DatasetConfig
from pretraining.datasets import format_markdown_table, make_parser, open_datasets
from pretraining.folds import build_fold_tables
from spacy_unsuplemma import Lemmatizer
from spacy_unsuplemma.cli import exit_on_error
from spacy_unsuplemma.evaluation.scores import score
from spacy_unsuplemma.model.publishing import publishable

# A text, and the treebank that scores it.
CASES = {
    "lv-new-testament": "lv_lvtb",
    "uk-new-testament": "uk_iu",
    "nn-novels": "no_nynorsk",
    "uk-novels": "uk_iu",
    "cs-novels": "cs_fictree",
    "hu-novels": "hu_szeged",
    "la-library": "la_proiel",
}


def main() -> None:
    parser = make_parser(__doc__)
    parser.add_argument("texts", nargs="*", help=f"by default all of {', '.join(CASES)}")
    parser.add_argument("--left-out", nargs="+", default=list(FOLDS), choices=[*FOLDS, "nothing"])
    options = parser.parse_args()
    data = open_datasets(options)
    rows: list[list[object]] = []
    for text in options.texts or CASES:
        trial = DatasetConfig(f"ud-2.3/{CASES[text]}", f"text/{text}")
        treebank = trial.load_treebank(data)
        for left_out, table in build_fold_tables(data, trial, options.left_out).items():
            both = table, publishable(table)
            before, after = (score(Lemmatizer(each), treebank, peers=False) for each in both)
            sizes = " → ".join(f"{len(each.forms):,}" for each in both)
            changes = (f"{before[k]:.2f} → {after[k]:.2f}" for k in ("error", "lemma_accuracy"))
            rows.append([text, treebank.name, left_out, sizes, before["form"]["error"], *changes])
    header = ["Text", "Treebank", "The scorer left out", "Forms", "Error of words as they are"]
    header += ["Error", "Lemma accuracy"]
    print(format_markdown_table(header, rows))


if __name__ == "__main__":
    exit_on_error(main)

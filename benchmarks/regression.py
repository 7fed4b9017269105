"""For CI: fail if the accuracy of the default tables, or of training, falls."""

from collections.abc import Iterator
from statistics import mean

from pretraining.configs import DEFAULT_SET, DatasetConfig
from pretraining.datasets import Datasets, make_parser, open_datasets
from spacy_unsuplemma import Lemmatizer
from spacy_unsuplemma.settings import resolve_settings
from spacy_unsuplemma.store.defaults import load_default_table
from spacy_unsuplemma.training import build_table

from .measures import on_tokens

# The highest error ratio and the lowest lemma accuracy, with some margin. The shipped weights never
# saw these languages.
TRAINING_LIMITS = {
    DatasetConfig("ud-2.3/es_ancora", "wordfreq"): (0.76, 79),
    DatasetConfig("ud-2.3/et_edt", "counts/et-subtitles-50k"): (0.61, 61.5),
    DatasetConfig("ud-2.3/hu_szeged", "wordfreq"): (0.67, 76.5),
    DatasetConfig("ud-2.3/uk_iu", "wordfreq"): (0.38, 79),
    DatasetConfig("ud-wide/bg_btb", "own"): (0.59, 66),
    DatasetConfig("ud-wide/qpm_philotis", "own"): (0.71, 47.5),
}
# The same for the default tables as they ship: the means over the default set, and for each of its
# languages the least gain in lemma accuracy over the words as they are.
DEFAULT_LIMITS = 0.43, 83.3
MIN_DEFAULT_GAIN = -1


def check_training(data: Datasets) -> Iterator[str]:
    for config, (max_ratio, min_accuracy) in TRAINING_LIMITS.items():
        table = build_table(config.lang, config.load_sources(data), resolve_settings())
        r = on_tokens(Lemmatizer(table), config.load_treebank(data), config.lang, only_known=True)
        print(f"{config.name}: error ratio {r['ratio']:.2f}, lemma accuracy {r['accuracy']:.1f}")
        if r["ratio"] > max_ratio or r["accuracy"] < min_accuracy:
            yield f"{config.name} needs a ratio under {max_ratio} and accuracy over {min_accuracy}"


def check_default_tables(data: Datasets) -> Iterator[str]:
    results = []
    for config in DEFAULT_SET:
        lemmatizer = Lemmatizer(load_default_table(config.lang))
        results.append(r := on_tokens(lemmatizer, config.load_treebank(data), config.lang, False))
        if r["accuracy"] - r["word_accuracy"] < MIN_DEFAULT_GAIN:
            yield f"The default table of {config.lang} is worse than the words as they are"
    ratio, accuracy = (mean(r[key] for r in results) for key in ("ratio", "accuracy"))
    print(f"Default tables: error ratio {ratio:.3f}, lemma accuracy {accuracy:.2f}")
    max_ratio, min_accuracy = DEFAULT_LIMITS
    if ratio > max_ratio or accuracy < min_accuracy:
        yield f"The default tables need a ratio under {max_ratio} and accuracy over {min_accuracy}"


def main() -> None:
    data = open_datasets(make_parser(__doc__).parse_args())
    if failures := [*check_default_tables(data), *check_training(data)]:
        raise SystemExit("\n".join(failures))


if __name__ == "__main__":
    main()

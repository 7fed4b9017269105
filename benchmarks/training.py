"""Time and memory of training and the other commands, each in a fresh process."""

import html
import lzma
import random
import re
import tempfile
from functools import partial
from pathlib import Path

from pretraining.datasets import Datasets, format_markdown_table, make_parser, open_datasets
from pretraining.sampling import count_examples, sample_headwords, slice_treebank
from spacy_unsuplemma.formats.conllu import read_sentences

from .measure import TIMED, Run, python, unsuplemma

STRINGS = """
import resource, spacy
from spacy_unsuplemma import Lemmatizer
lemmatizer, nlp = Lemmatizer.load("cs"), spacy.blank("cs")
nlp.add_pipe("unsup_lemmatizer")
letters = str.maketrans("0123456789", "aeioukmnst")
for batch in range(1000):
    words = [f"slov{{n}}".translate(letters) for n in range(10_000 * batch, 10_000 * (batch + 1))]
    {work}
    if batch in (99, 999):
        print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024, end=" MB; ")
print()
"""


def row(name: str, run: Run, note: str = "") -> list[object]:
    print(name, run, flush=True)
    return [name, run.seconds, round(run.megabytes), note]


def _against(run: Run, other: Run) -> str:
    time, memory = run.seconds / other.seconds, run.megabytes / other.megabytes
    return f"{time:.1f}× the time, {memory:.1f}× the memory"


def vectors(data: Datasets, scratch: Path) -> list[list[object]]:
    pipeline = str(data.get_pipeline("de"))
    load = python("-c", f"import spacy; spacy.load({pipeline!r})", repeats=3)
    call = TIMED.format(module="spacy", work=f"spacy.load({pipeline!r})")
    alone = min(float(python("-c", call).output) for _ in range(3))
    rows = [row("`spacy.load` of `de_core_news_lg`", load, f"the call alone: {alone:.2f} s")]
    for method in ("paradigms", "paper"):
        options = ["--vectors", pipeline, "--method", method, "--output", scratch / method]
        run = unsuplemma("train", "de", *options, repeats=3)
        note = (
            f"{run.seconds / load.seconds:.1f}× that process, {run.seconds / alone:.1f}× the call"
        )
        rows.append(row(f"`train --method {method}` from it", run, note))
    return rows


def commands(data: Datasets, scratch: Path) -> list[list[object]]:
    model, counts = scratch / "cs", data.directory / "counts" / "et-subtitles-50k.txt"
    train, output = ["train", "--output", scratch / "model"], ["--output", scratch / "out.txt"]
    jobs = {
        "`train cs`, which copies the default table": ["train", "cs", "--output", model],
        "`train et --counts`, 50,000 rows": [*train, "et", "--counts", counts],
        "`train sw --text`, 0.14M words": [
            *train,
            "sw",
            "--text",
            data.get_file("text/sw-new-testament"),
        ],
        "`train fi --vectors`, floret": [*train, "fi", "--vectors", data.get_pipeline("fi")],
        "`evaluate` on `cs_fictree`, with peers": [
            "evaluate",
            model,
            data.get_file("ud-2.3/cs_fictree"),
        ],
        "`export --format opensearch`": ["export", model, "--format", "opensearch", *output],
        "`review`": ["review", model, "--output", scratch / "review.csv"],
    }
    return [row(name, unsuplemma(*command)) for name, command in jobs.items()]


def corpus(data: Datasets, scratch: Path) -> list[list[object]]:
    text = lzma.decompress(data.get_file("text/la-library").read_bytes()).decode()
    once, tenfold = scratch / "once.txt", scratch / "tenfold.txt"
    once.write_text(text, "utf-8")
    chance = random.Random(0)
    stems = re.findall(r"[a-z]{6,}", text[:5_000_000])
    with tenfold.open("w", encoding="utf-8") as file:
        for _ in range(10):  # each copy brings 300,000 rare forms of its own
            lines = text.splitlines()
            for line in chance.choices(range(len(lines)), k=300_000):
                lines[line] += f" {chance.choice(stems)[:5]}{chance.choice(stems)[-5:]}"
            file.write("\n".join(lines) + "\n")

    def train(*options: object) -> Run:
        return unsuplemma("train", "la", "--output", scratch / "la", *options)

    small, large = train("--text", once), train("--text", tenfold)
    few, many = (train("--text", tenfold, "--vocab-size", size) for size in (100_000, 1_000_000))

    return [
        row("`train la --text`, 13.7M words", small),
        row("`train` on ten times the words", large, _against(large, small)),
        row("The same, `--vocab-size 100000`", few),
        row("The same, `--vocab-size 1000000`", many, _against(many, few)),
    ]


def strings(data: Datasets, scratch: Path) -> list[list[object]]:
    works = {
        "`Lemmatizer`": "lemmatizer.stemWords(words)",
        "the component": "with nlp.memory_zone(): nlp(' '.join(words))._.lemma_clusters",
    }
    runs = {name: python("-c", STRINGS.format(work=work)) for name, work in works.items()}
    return [
        row(
            f"10M distinct strings through {name}",
            run,
            f"after 1M and 10M: {run.output.strip('; ')}",
        )
        for name, run in runs.items()
    ]


def teaching(
    data: Datasets, scratch: Path, dictionary: Path, only_small: bool = False
) -> list[list[object]]:
    """Examples, headwords and the commands that follow them, on a small and a large Czech text."""
    if not only_small and not dictionary.is_file():
        raise SystemExit(f"This needs {dictionary}, from hunspell-cs. Give --hunspell its folder.")
    gold, first = (
        data.get_file("ud-2.3/cs_fictree"),
        slice_treebank(data.load_treebank("ud-2.3/cs_cac"), 0, 1000),
    )
    examples, headwords = scratch / "examples.tsv", scratch / "headwords.txt"
    listed = (f"{form}\t{lemma}\t{n}\n" for (form, lemma), n in count_examples(first).items())
    examples.write_text("form\tlemma\tcount\n" + "".join(listed), "utf-8")
    headwords.write_text("\n".join(sample_headwords(first)), "utf-8")
    text = "".join(line for _, line in read_sentences(data.get_file("ud-2.3/cs_cac"), "utf-8"))
    rows = _session("0.01M words", scratch / "small", text, examples, headwords, gold)
    if not only_small:
        text = lzma.decompress(data.get_file("text/cs-novels").read_bytes()).decode()
        rows += _session("5.6M words", scratch / "large", text, gold, dictionary, gold)
    return rows


def _session(
    size: str, folder: Path, text: str, examples: Path, headwords: Path, gold: Path
) -> list[list[object]]:
    folder.mkdir()
    prose, untaught, model = folder / "text.txt", folder / "untaught", folder / "taught"
    prose.write_text(text, "utf-8")
    paragraphs = "".join(f"<p>{html.escape(line)}</p>\n" for line in text.splitlines())
    for kind in "xml", "html":
        (folder / f"text.{kind}").write_text(f"<body>\n{paragraphs}</body>\n", "utf-8")

    train = ["train", "cs", "--text", prose, "--output"]
    base = unsuplemma(*train, untaught)
    rows = [row(f"`train --text`, {size}", base)]
    # The model's own labels stand in for a dictionary of inflected forms.
    every_form = folder / "every.tsv"
    unsuplemma("export", untaught, "--format", "tsv", "--output", every_form)
    every_form.write_bytes(b"form\tlemma\n" + every_form.read_bytes())
    for name, options in {
        "`--examples`": ["--examples", examples],
        "`--examples` of every form": ["--examples", every_form],
        "`--overrides` of every form": ["--overrides", every_form],
        "`--headwords`": ["--headwords", headwords],
        "`--examples` and `--headwords`": ["--examples", examples, "--headwords", headwords],
    }.items():
        run = unsuplemma(*train, model, *options)
        rows.append(row(f"`train --text` with {name}, {size}", run, _against(run, base)))

    export = ["export", model, "--words", prose, "--output", folder / "list.txt", "--format"]
    jobs = {
        "`review`": ["review", model, "--output", folder / "review.xlsx"],
        "`review --text`": ["review", model, "--text", prose, "--output", folder / "review.csv"],
        "`inspect`": ["inspect", model],
        "`inspect` of two words": ["inspect", model, "ženami", "blorfovala"],
        "`export --words`, OpenSearch": [*export, "opensearch"],
        "`export --words`, PostgreSQL": [*export, "postgres"],
        "`evaluate`": ["evaluate", model, gold],
        "`package`": ["package", model, "--output", folder / "packages"],
        "`frequencies` to CSV": ["frequencies", model, prose, "--output", folder / "counts.csv"],
        "`frequencies` to Excel": ["frequencies", model, prose, "--output", folder / "counts.xlsx"],
        "`lemmatize`, text": ["lemmatize", model, prose],
        "`lemmatize`, XML": ["lemmatize", model, folder / "text.xml"],
        "`lemmatize`, HTML": ["lemmatize", model, folder / "text.html"],
    }
    return rows + [row(f"{name}, {size}", unsuplemma(*command)) for name, command in jobs.items()]


PARTS = {each.__name__: each for each in (vectors, commands, corpus, strings, teaching)}


def main() -> None:
    parser = make_parser(__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; all by default")
    parser.add_argument("--hunspell", type=Path, default=Path("/usr/share/hunspell"))
    parser.add_argument("--only-small", action="store_true", help="of the part `teaching`")
    options = parser.parse_args()
    data = open_datasets(options)
    dictionary = options.hunspell / "cs_CZ.dic"
    parts = PARTS | {
        "teaching": partial(teaching, dictionary=dictionary, only_small=options.only_small)
    }
    with tempfile.TemporaryDirectory() as scratch:
        rows = [r for name in options.parts or parts for r in parts[name](data, Path(scratch))]
    print(format_markdown_table(["Job", "Seconds", "Peak MB", "Compared"], rows))


if __name__ == "__main__":
    main()

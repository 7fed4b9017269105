"""Time and memory of `lemmatize` for each format of a corpus, beside plain text."""

import tempfile
from html import escape
from pathlib import Path

from pretraining.datasets import format_markdown_table, make_parser, open_datasets
from spacy_unsuplemma.io.reading import open_text

from .measure import unsuplemma

CHARACTER_COUNTS = 60_000, 3_000_000
# Each input's extension, and the output format.
JOBS = [
    *((extension, "text") for extension in ("txt", "tbt", "eaf", "flextext", "xml")),
    ("txt", "conllu"),
    ("txt", "vrt"),
    ("xml", "xml"),
]
FLEX_WORD = '<word><item type="txt" lang="cs">{}</item><item type="gls">x</item></word>\n'
ELAN_SLOT = '<TIME_SLOT TIME_SLOT_ID="t{0}" TIME_VALUE="{0}"/>\n'
ELAN_ANNOTATION = (
    '<ANNOTATION><ALIGNABLE_ANNOTATION ANNOTATION_ID="a{0}" TIME_SLOT_REF1="t{0}">'
    "<ANNOTATION_VALUE>{1}</ANNOTATION_VALUE></ALIGNABLE_ANNOTATION></ANNOTATION>\n"
)


def format_files(lines: list[str]) -> dict[str, str]:
    escaped = list(map(escape, lines))
    words = ("".join(map(FLEX_WORD.format, line.split())) for line in escaped)
    phrases = "".join(f"<phrase><words>{each}</words></phrase>" for each in words)
    slots = "".join(map(ELAN_SLOT.format, range(len(lines))))
    tier = "".join(ELAN_ANNOTATION.format(*item) for item in enumerate(escaped))
    tier = f'<TIER TIER_ID="tx">{tier}</TIER>'
    return {
        "txt": "\n".join(lines),
        "tbt": "".join(f"\\ref {i}\n\\tx {x}\n\\ft {x}\n\n" for i, x in enumerate(lines)),
        "eaf": f"<ANNOTATION_DOCUMENT>{slots}{tier}</ANNOTATION_DOCUMENT>",
        "flextext": f"<document><phrases>{phrases}</phrases></document>",
        "xml": "<TEI>" + "".join(f"<p>{line}</p>\n" for line in escaped) + "</TEI>",
    }


def main() -> None:
    data = open_datasets(make_parser(__doc__).parse_args())
    header, rows = ["Input", "Output"], [[f"`.{name}`", output] for name, output in JOBS]
    for character_count in CHARACTER_COUNTS:
        with open_text(data.get_file("text/cs-novels")) as file:
            text = file.read(character_count)
        header.append(f"{len(text.split()):,} words: seconds, MB")
        files = format_files([line for line in text.split("\n") if line.strip()])
        with tempfile.TemporaryDirectory() as directory:
            for row, (extension, output) in zip(rows, JOBS, strict=True):
                (path := Path(directory, f"corpus.{extension}")).write_text(
                    files[extension], "utf-8"
                )
                run = unsuplemma("lemmatize", "cs", path, "--format", output, "--jobs", 1)
                row.append(f"{run.processor_seconds:.1f}, {run.megabytes:.0f}")
    print(format_markdown_table(header, rows))


if __name__ == "__main__":
    main()

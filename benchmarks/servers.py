"""The share of tokens for which a search server gives the term that `analyze` gives.

Run `source .ci/servers` first.
"""

import lzma
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory

from rapidfuzz.distance import LCSseq

from spacy_unsuplemma import Lemmatizer, train

from .recipes import SERVERS

TREEBANKS = {
    "ar": "ud-wide/ar_pud-*",
    "de": "ud-2.16/de_gsd-*",
    "fa": "ud-2.3/fa_seraji-*",
    "fr": "ud-2.16/fr_gsd-*",
    "hi": "ud-wide/hi_pud-*",
    "ru": "ud-2.16/ru_gsd-*",
}
# Turkish treebanks are held out. A language model wrote these sentences.
TURKISH = Path(__file__).with_name("turkish.txt")
VOCAB_SIZE = 20_000
SENTENCES_PER_TEXT = 20
TEXT = "# text = "


def sentences(data: Path, lang: str) -> list[str]:
    if lang == "tr":
        return TURKISH.read_text("utf-8").splitlines()
    [path] = data.glob(TREEBANKS[lang])
    with lzma.open(path, "rt", encoding="utf-8") as lines:
        return [line.removeprefix(TEXT).strip() for line in lines if line.startswith(TEXT)]


def measure(model: Path, lines: list[str], folder: Path) -> list[str]:
    """The number of tokens, then each server's share with `--words` and without."""
    starts = range(0, len(lines), SENTENCES_PER_TEXT)
    texts = [" ".join(lines[start : start + SENTENCES_PER_TEXT]) for start in starts]
    ours = list(map(Lemmatizer.load(model, level="family").analyze, texts))
    tokens = sum(map(len, ours))
    cells = [f"{tokens:,}"]
    for words in ("\n".join(lines), ""):
        for server in (kind() for kind in SERVERS):
            with server.set_up(model, words, folder):
                same = sum(map(LCSseq.similarity, ours, server.terms(texts), strict=True))
            cells.append(f"{100 * same / tokens:.2f}")
    return cells


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    data = parser.parse_args().data
    names = [kind.__name__ for kind in SERVERS]
    header = ["Language", "Tokens", *names, *(f"{name}, no `--words`" for name in names)]
    print("|", " | ".join(header), "|\n" + "|---" * len(header) + "|")
    for lang in sorted([*TREEBANKS, "tr"]):
        with TemporaryDirectory() as name:
            model = Path(name, "model")
            train(lang, model, vocab_size=VOCAB_SIZE)
            cells = measure(model, sentences(data, lang), Path(name))
        print("|", " | ".join([lang, *cells]), "|", flush=True)


if __name__ == "__main__":
    main()

"""Every interface beside its peer, in one run. A figure is the peer's time divided by ours."""

import gc
import json
import lzma
import re
import tempfile
import time
from collections.abc import Callable, Iterable
from functools import partial
from itertools import accumulate, chain
from pathlib import Path
from typing import NamedTuple

import simplemma
import spacy
import Stemmer
from spacy.tokens import Doc

from pretraining.datasets import Datasets, format_markdown_table, make_parser, open_datasets
from spacy_unsuplemma import Lemmatizer
from spacy_unsuplemma.model.memo import MAX_ENTRIES

from .measure import TIMED, Run, python, unsuplemma

# Hungarian is kept aside: do not profile or tune on it.
LANGUAGES = {"cs": "Czech", "en": "English", "de": "German", "hu": "Hungarian"}
TREEBANKS = {"en": "ud-2.3/en_ewt", "de": "ud-2.3/de_gsd"}
# A common noun of each language, for `concordance`.
KEYWORDS = {"cs": "žena", "en": "year", "de": "Jahr", "hu": "ember"}
TIMED_WORDS, EARLIER_WORDS = 100_000, 500_000
REPEATS = 5
# These make every contestant finish loading. The start-up rows include them.
FIRST_WORDS = ["warm", "upqz"]

# Every contestant gets a cache as large as ours.
SETUPS = {
    "ours": "from spacy_unsuplemma import Lemmatizer; stem = Lemmatizer.load({lang!r}).stemWords",
    "PyStemmer": "import Stemmer; stem = Stemmer.Stemmer({lang!r}, {cache}).stemWords",
    "simplemma": "import simplemma; one = simplemma.Lemmatizer(cache_max_size={cache}).lemmatize\n"
    "stem = lambda words: [one(word, {lang!r}) for word in words]",
}
COLD = """
import json, time
lists = json.load(open({path!r}))
start = time.process_time()
for words in lists: stem(words)
print(time.process_time() - start)
"""
# Read by the line, so that the text itself takes no memory.
WORK = """
for line in open({path!r}, encoding="utf-8"): stem(line.split())
"""
FIRST_DOC = """
import spacy, time
nlp = spacy.blank({lang!r})
start = time.process_time()
nlp.add_pipe({factory!r}, config={config!r}).initialize()
nlp({text!r})
print(time.process_time() - start)
"""
PEER_LINES = """
import collections, simplemma, sys
label = simplemma.Lemmatizer(cache_max_size={cache}).get_lemmas_in_text
lines = (label(line, {lang!r}) for line in open({path!r}, encoding="utf-8"))
"""
PEER_FILE = """
for lemmas in lines: sys.stdout.write(" ".join(lemmas) + "\\n")
"""
PEER_FREQUENCIES = """
counts = collections.Counter()
for lemmas in lines: counts.update(lemmas)
for lemma, count in counts.most_common(): print(lemma, count, sep="\\t")
"""

Ratios = dict[str, float]


class Text(NamedTuple):
    """Sentences. A cold run times `first`. A warm run reads `earlier`, and times `later`."""

    lang: str
    whole: list[str]
    first: list[str]
    earlier: list[str]
    later: list[str]


def read_sentences(data: Datasets, lang: str) -> list[str]:
    """Novels for Czech and Hungarian. For the others, Wikipedia, news and the web."""
    if lang not in TREEBANKS:
        text = unpacked(data.get_file(f"text/{lang}-novels"))
    else:
        articles = json.loads(unpacked(data.get_file(f"xquad/xquad.{lang}")))
        paragraphs = [p for article in articles["data"] for p in article["paragraphs"]]
        text = "\n".join(
            [p["context"] for p in paragraphs]
            + re.findall("# text = (.*)", unpacked(data.get_file(TREEBANKS[lang])))
            + [question["question"] for p in paragraphs for question in p["qas"]]
        )
    return [sentence for sentence in re.split(r"(?<=[.?!])\s+|\n", text) if sentence.strip()]


def unpacked(file: Path) -> str:
    content = file.read_bytes()
    return (lzma.decompress(content) if file.suffix == ".xz" else content).decode()


def read_text(data: Datasets, lang: str) -> Text:
    whole = read_sentences(data, lang)
    ends = list(accumulate(len(sentence.split()) for sentence in whole))

    def between(start: int, stop: int) -> list[str]:
        return [s for s, end in zip(whole, ends, strict=True) if start < end <= stop]

    cut = min(EARLIER_WORDS, ends[-1] // 2)
    return Text(
        lang, whole, between(0, TIMED_WORDS), between(0, cut), between(cut, cut + TIMED_WORDS)
    )


def words_of(sentences: list[str]) -> list[list[str]]:
    return [re.findall(r"\w+", sentence.lower()) for sentence in sentences]


def joined(lists: list[list[str]]) -> list[list[str]]:
    return [list(chain.from_iterable(lists))]


def distinct(lists: Iterable[Iterable[str]]) -> list[str]:
    """These fill a cache as the whole text would."""
    return list(dict.fromkeys(chain.from_iterable(lists)))


def race(contestants: dict[str, Callable[[], float]], repeats: int = REPEATS) -> dict[str, float]:
    """The best time of each. They take turns, so that a busy spell slows all of them."""
    rounds = [{name: run() for name, run in contestants.items()} for _ in range(repeats)]
    return {name: min(times[name] for times in rounds) for name in contestants}


def seconds(work: Callable, items: list) -> float:
    """Each item is dropped after use, as in a real run."""
    items.reverse()
    gc.collect()
    start = time.process_time()
    while items:
        work(items.pop())
    return time.process_time() - start


def printed_seconds(code: str) -> float:
    return float(python("-c", code).output)


def in_spacy(text: Text) -> Ratios:
    nlp = spacy.blank(text.lang)
    lookup = nlp.add_pipe("lemmatizer", config={"mode": "lookup"})
    lookup.initialize()
    ours = nlp.add_pipe("unsup_lemmatizer", config={"set_lemma": False})
    setting = nlp.add_pipe("unsup_lemmatizer", "setting", config={"set_lemma": True})
    first, earlier, later = (
        [[token.text for token in nlp.make_doc(sentence)] for sentence in part]
        for part in (text.first, text.earlier, text.later)
    )

    def lemmas(doc: Doc) -> list[str]:
        return [token.lemma_ for token in doc]

    def run(pipe: Callable, read: Callable, seen: list[str], texts: list[list[str]]) -> float:
        if pipe is not lookup:
            pipe.from_bytes(pipe.to_bytes())
        pipe(Doc(nlp.vocab, seen))
        return seconds(lambda doc: read(pipe(doc)), [Doc(nlp.vocab, words) for words in texts])

    readers = {
        "lookup": (lookup, lemmas),
        "`doc._.lemma_clusters`": (ours, lambda doc: doc._.lemma_clusters),
        "`set_lemma`, each `lemma_`": (setting, lemmas),
        "Each `token._.lemma_cluster`": (ours, lambda doc: [t._.lemma_cluster for t in doc]),
        "`set_lemma`, each `token._`": (setting, lambda doc: [t._.setting_cluster for t in doc]),
    }
    ratios = {}
    for state, seen, lists in (("cold", FIRST_WORDS, first), ("warm", distinct(earlier), later)):
        for size, texts in (("sentences", lists), ("book", joined(lists))):
            times = race({name: partial(run, *pair, seen, texts) for name, pair in readers.items()})
            peer = times.pop("lookup")
            for name, mine in times.items():
                ratios[f"{name}, {size}, {state} | lookup lemmatizer"] = peer / mine
    ratios = dict(sorted(ratios.items()))
    # An abbreviation makes us load the patterns for words with punctuation in them.
    start = partial(FIRST_DOC.format, lang=text.lang, text=" ".join([*FIRST_WORDS, "u.a."]))
    codes = {
        "peer": start(factory="lemmatizer", config={"mode": "lookup"}),
        "ours": start(factory="unsup_lemmatizer", config={"set_lemma": True}),
    }
    times = race({name: partial(printed_seconds, code) for name, code in codes.items()}, 2)
    return ratios | {"`add_pipe` to first Doc | lookup lemmatizer": times["peer"] / times["ours"]}


def in_a_new_process(text: Text, scratch: Path) -> Ratios:
    path = scratch / "words"
    loaded = {
        name: setup.format(lang=text.lang, cache=MAX_ENTRIES) + f"\nstem({FIRST_WORDS!r})"
        for name, setup in SETUPS.items()
    }
    ratios = {}

    def compare(row: str, measure: Callable[[str], float], repeats: int = REPEATS) -> None:
        found = race({name: partial(measure, code) for name, code in loaded.items()}, repeats)
        print(text.lang, row, {name: round(value, 3) for name, value in found.items()})
        mine = found.pop("ours")
        ratios.update((f"{row} | {peer}", theirs / mine) for peer, theirs in found.items())

    first = words_of(text.first)
    # Real endings on stems that no dictionary has.
    unknown = [f"{word[:2]}zq{word[2:]}" for word in distinct(first) if word.isalpha()]
    for row, lists in (
        ("`stemWords`, sentences, cold", first),
        ("`stemWords`, book, cold", joined(first)),
        ("`stemWords`, unknown words only", [unknown]),
    ):
        path.write_text(json.dumps(lists))
        compare(row, lambda code: printed_seconds(code + COLD.format(path=str(path))))
    compare("Start to first label", lambda code: python("-c", code).processor_seconds)

    def time_first_use(code: str) -> float:
        cache = tempfile.mkdtemp(dir=scratch)
        setup = f"import os; os.environ['UNSUPLEMMA_CACHE'] = {cache!r}\n"
        return python("-c", setup + code).processor_seconds

    compare("The same with an empty cache", time_first_use, 3)
    path.write_text("\n".join(map(" ".join, words_of(text.earlier + text.later))), "utf-8")
    work = WORK.format(path=str(path))
    compare("Peak memory after both texts", lambda code: python("-c", code + work).megabytes, 1)
    return ratios


def in_this_process(text: Text) -> Ratios:
    lang, table = text.lang, Lemmatizer.load(text.lang).table

    def simplemma_analyze() -> Callable:
        label = simplemma.Lemmatizer(cache_max_size=MAX_ENTRIES).get_lemmas_in_text
        return lambda line: list(label(line, lang))

    def ratio(peer: Callable, ours: Callable, seen: object, items: list) -> float:
        def run(make: Callable) -> float:
            (work := make())(seen)
            # New strings, as a tokenizer gives: Python keeps a string's hash.
            return seconds(work, json.loads(json.dumps(items)))

        times = race({"peer": partial(run, peer), "ours": partial(run, ours)})
        return times["peer"] / times["ours"]

    stem = partial(
        ratio,
        lambda: Stemmer.Stemmer(lang, MAX_ENTRIES).stemWords,
        lambda: Lemmatizer(table).stemWords,
        distinct(words_of(text.earlier)),
    )
    analyze = partial(ratio, simplemma_analyze, lambda: Lemmatizer(table).analyze)
    later, chunks = words_of(text.later), " ".join(distinct(map(str.split, text.earlier)))
    return {
        "`stemWords`, sentences, warm | PyStemmer": stem(later),
        "`stemWords`, book, warm | PyStemmer": stem(joined(later)),
        "`analyze`, sentences, cold | simplemma": analyze(" ".join(FIRST_WORDS), text.first),
        "`analyze`, sentences, warm | simplemma": analyze(chunks, text.later),
        "`analyze`, book, warm | simplemma": analyze(chunks, [" ".join(text.later)]),
    }


def on_a_file(text: Text, megabytes: float, scratch: Path) -> Ratios:
    path, size = scratch / "text.txt", int(megabytes * 10**6)
    once = "\n".join(text.whole).encode() + b"\n"
    whole = once * (size // len(once) + 2)
    path.write_bytes(whole[: whole.index(b"\n", size) + 1])
    lines = PEER_LINES.format(path=str(path), lang=text.lang, cache=MAX_ENTRIES)
    jobs: dict[str, Callable[[], Run]] = {
        "labelling": partial(python, "-c", lines + PEER_FILE, quiet=True),
        "counting": partial(python, "-c", lines + PEER_FREQUENCIES, quiet=True),
        "lemmatize": partial(unsuplemma, "lemmatize", text.lang, path),
        "frequencies": partial(unsuplemma, "frequencies", text.lang, path),
        "concordance": partial(unsuplemma, "concordance", text.lang, KEYWORDS[text.lang], path),
    }

    def run(name: str) -> float:
        done = jobs[name]()
        print(f"{text.lang} {name}: {done.seconds:.2f} s, {done.megabytes:.0f} MB")
        return done.seconds  # wall-clock time, since large files use every core

    times = race({name: partial(run, name) for name in jobs}, 3 if megabytes < 10 else 1)
    return {
        f"`unsuplemma {command}`, {megabytes:g} MB | {peer}": times[job] / times[command]
        for command, job, peer in (
            ("lemmatize", "labelling", "simplemma"),
            ("frequencies", "counting", "simplemma with a `Counter`"),
            # To find every form of a word, the peer has to label the whole file.
            ("concordance", "labelling", "simplemma, labelling only"),
        )
    }


def main() -> None:
    parser = make_parser(__doc__)
    parser.add_argument("--languages", nargs="+", choices=LANGUAGES, default=list(LANGUAGES))
    parser.add_argument("--megabytes", type=float, nargs="*", default=[0.3, 100])
    options = parser.parse_args()
    data = open_datasets(options)
    columns = []
    with tempfile.TemporaryDirectory() as folder:
        for lang in options.languages:
            text, scratch = read_text(data, lang), Path(folder)
            ratios = in_spacy(text) | in_a_new_process(text, scratch) | in_this_process(text)
            for megabytes in options.megabytes:
                ratios |= on_a_file(text, megabytes, scratch)
            columns.append(ratios)
    rows = [[name, *(f"{column[name]:.2f}×" for column in columns)] for name in columns[0]]
    print(format_markdown_table(["Ours", "Peer", *map(LANGUAGES.get, options.languages)], rows))
    timed = TIMED.format(module="spacy", work="import spacy_unsuplemma.component")
    added = min(printed_seconds(timed) for _ in range(REPEATS))
    print(f"The plugin adds {1000 * added:.0f} ms to a process's first spacy.blank().")


if __name__ == "__main__":
    main()

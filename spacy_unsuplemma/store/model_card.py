"""A wheel's model card."""

from ..model.description import describe_table
from ..model.table import Table

# From the licence section of wordfreq's README, which asks for them in whatever derives from it.
WORDFREQ_CREDITS = """\
This table is derived from the word lists of [wordfreq](https://github.com/rspeer/wordfreq) by Robyn
Speer, under [CC BY-SA 4.0](https://creativecommons.org/licenses/by-sa/4.0/). It groups their words
and rounds their frequencies. The lists hold data from:

- [SUBTLEX](http://crr.ugent.be/programs-data/subtitle-frequencies) (US, UK, CH, DE and NL), by Marc
  Brysbaert et al. SUBTLEX is freely available data.
- [OpenSubtitles](http://www.opensubtitles.org/), through OPUS OpenSubtitles 2018
- [Google Books Ngram Viewer](http://books.google.com/ngrams) and Google Books Syntactic Ngrams
- The [Leeds Internet Corpus](http://corpus.leeds.ac.uk/list.html), from the University of Leeds
  Centre for Translation Studies
- [Wikipedia](http://www.wikipedia.org) and [ParaCrawl](https://paracrawl.eu)
- NewsCrawl, GlobalVoices, OSCAR, and counts of words on Twitter and Reddit
"""


def is_from_wordfreq(table: Table) -> bool:
    return any(source["kind"] == "wordfreq" for source in table.meta["sources"])


def format_model_card(name: str, table: Table, scores: str) -> str:
    """`scores` is Markdown, or empty."""
    facts = {**describe_table(table), "Licence": table.licence}
    learnt = f"taught by {table.taught_by}" if table.lessons else "learnt without labels"
    lines = [
        f"# {name}\n",
        f"Lemma clusters for `{table.lang}`, {learnt} in that language.",
        "Install spacy-unsuplemma first, then this wheel.\n",
        f'    nlp = spacy.load("{name}")\n',
        "| | |\n|---|---|",
        *(f"| {label} | {_escape_markdown(fact)} |" for label, fact in facts.items()),
        f"\n## Scores\n\n{scores or 'Not scored on a treebank.'}\n",
    ]
    if is_from_wordfreq(table):
        lines.append(f"## Credits\n\n{WORDFREQ_CREDITS}")
    return "\n".join(lines)


def _escape_markdown(text: str) -> str:
    """Keep a pipeline's name or licence from being read as Markdown or HTML."""
    return "".join(f"&#{ord(c)};" if c in "<>&[]`*|\\\n" else c for c in text)

"""Lemmas for the tokens that a treebank splits into several words, such as `del` or `scrivimi`."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from spacy_unsuplemma.evaluation.scores import CONTENT_TAGS
from spacy_unsuplemma.formats import conllu

HOST_TAGS = {*CONTENT_TAGS, "PROPN", "AUX"}


def read_contractions(path: Path, with_hosts: bool) -> Iterator[tuple[str, str]]:
    """A contraction of function words is its own lemma.

    With `with_hosts`, any other contraction takes the lemma of its content word.

    Without vectors a clitic looks like a letter of the root, so those lemmas cause wrong merges.
    """
    rows = conllu.read_rows(path, "utf-8")
    for row in rows:
        first, dash, last = row.get_cell("ID").partition("-") if row.cells else ("", "", "")
        if dash and first.isdigit():
            form, words = row.get_cell("FORM"), islice(rows, int(last) - int(first) + 1)
            hosts = [word.get_cell("LEMMA") for word in words if word.get_cell("UPOS") in HOST_TAGS]
            if len(hosts) <= with_hosts and hosts != [conllu.MISSING]:
                yield form, (hosts or [form])[0].lower()

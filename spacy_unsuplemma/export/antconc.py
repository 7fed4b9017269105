"""AntConc's lemma list: a label, `->` and its forms on each line, with tabs between them."""

from .target import Entries, Target


def can_express(word: str, label: str) -> bool:
    # Some versions also split a line at commas and spaces.
    return all(
        text.split() == [text] and "," not in text and "->" not in text for text in (word, label)
    )


def format_entries(entries: Entries) -> str:
    forms: dict[str, list[str]] = {}
    for word, label in entries.items():
        forms.setdefault(label, []).append(word)
    return "".join("\t".join([label, "->", *words]) + "\n" for label, words in forms.items())


TARGET = Target(can_express, format_entries, needs_variants=False)

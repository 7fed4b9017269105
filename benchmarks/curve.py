"""The README's chart of lemma accuracy against the number of labelled tokens."""

from collections.abc import Sequence
from pathlib import Path
from statistics import mean

from jinja2 import Template


def draw_curve(results: list[dict], tokens: Sequence[int]) -> str:
    def means(key: str, counts: Sequence[int]) -> dict[int, float]:
        return {n: mean(r[str(n)][key] for r in results) for n in counts}

    source = Path(__file__).with_name("curve.svg.jinja").read_text("utf-8")
    return Template(source, trim_blocks=True, keep_trailing_newline=True).render(
        ticks=[0, *tokens],
        ours=means("accuracy", [0, *tokens]),
        # With no labels, spaCy's leaves words as they are.
        peer=means("word_accuracy", [0]) | means("peer", tokens),
        treebanks=len(results),
    )

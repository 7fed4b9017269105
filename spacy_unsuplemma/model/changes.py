"""Telling the user how many labels their lemmas changed."""

from ..progress import logger
from .table import Table


def say_what_changed(cause: str, before: Table, after: Table, size: int) -> None:
    """The first `size` rows of the two tables are the same forms."""
    old, new = ([t.spellings[lemma] for lemma in t.lemmas[:size]] for t in (before, after))
    changed = [row for row in range(size) if old[row] != new[row]]
    share = sum(map(before.count, changed)) / sum(map(before.count, range(size)))
    logger.info(
        f"The {cause} changed {len(changed):,} labels of {size:,}, for {share:.1%} of the tokens"
    )

"""The default tables, which ship packed and are cached once unpacked."""

from pathlib import Path

from ..model.table import Table
from .cache import load_cached
from .installed import find_wordfreq_file, get_wordfreq_code
lazy from .packed import unpack_table

DIRECTORY = Path(__file__).with_name("tables")


def find_default_file(lang: str) -> Path | None:
    """Languages that share a list of wordfreq's share a file, which has that list's code."""
    wordlist = find_wordfreq_file(lang)
    return wordlist and DIRECTORY / f"{get_wordfreq_code(wordlist.name)}.bin"


def load_default_table(lang: str) -> Table:
    path, wordlist = find_default_file(lang), find_wordfreq_file(lang)
    assert path and wordlist
    with path.open("rb") as file:
        checksum = file.readline().split()[0].decode()
    return load_cached(
        lang, checksum, lambda: unpack_table(path.read_bytes(), wordlist, lang), lock=False
    )

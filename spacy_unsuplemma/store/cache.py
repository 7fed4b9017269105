"""The user's cache directory, for tables that take time to unpack or to build."""

import os
from array import array
from collections.abc import Callable
from contextlib import nullcontext, suppress
from functools import cache
from hashlib import sha256
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

lazy from platformdirs import user_cache_dir

from ..errors import UnsupLemmaError
from ..model.table import FORMAT_VERSION, Table
from .installed import find_wordfreq_file
lazy from ..io.temporary import hold_lock
lazy from ..io.writing import write_bytes

if TYPE_CHECKING:
    from spacy.language import Language

SAMPLED_VECTORS = 2000

# Tables that could not be saved, so that a process builds each only once.
_unsaved: dict[str, Table] = {}


def get_cache_directory() -> Path:
    directory = os.environ.get("UNSUPLEMMA_CACHE")
    return Path(directory or user_cache_dir("spacy-unsuplemma", appauthor=False))


def load_cached(lang: str, key: str, build_table: Callable[[], Table], lock: bool = True) -> Table:
    """Return the table that is cached under `key`, or else build it and try to cache it.

    Without `lock`, concurrent processes each build the table and write it in place, which saves
    importing filelock and tempfile. A partly written file fails its checksum and is built again.
    """
    path = get_cache_directory() / f"{lang}-{key}-{FORMAT_VERSION}.bin"
    if table := _read_table(path):
        return table
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
    with hold_lock(path.with_suffix(".lock")) if lock else nullcontext():
        if table := _read_table(path):  # another process built it while this one waited
            return table
        table = build_table()
        try:
            (write_bytes if lock else Path.write_bytes)(path, table.data)
        except UnsupLemmaError, OSError:
            _unsaved[path.name] = table
        return table


@cache
def hash_package() -> str:
    """Hash this package's code and weights, any of which may change a trained table."""
    digest = sha256()
    for path in sorted(Path(__file__).parents[1].rglob("*")):
        if path.suffix in (".py", ".npz", ".bin"):
            digest.update(path.read_bytes())
    return digest.hexdigest()


def make_pipeline_key(lang: str, nlp: Language) -> str:
    """Identify a table from a pipeline's vectors, without reading a gigabyte of them."""
    vectors, wordlist = nlp.vocab.vectors, find_wordfreq_file(lang)
    metadata = [hash_package(), *(nlp.meta.get(name) for name in ("name", "version", "license"))]
    digest = sha256(str(metadata).encode())
    digest.update(wordlist.read_bytes() if wordlist else b"")
    digest.update(array("Q", chain(vectors.key2row, vectors.key2row.values())))
    digest.update(vectors.data[:: max(1, len(vectors.data) // SAMPLED_VECTORS)].tobytes())
    return digest.hexdigest()[:16]


def _read_table(path: Path) -> Table | None:
    try:
        return _unsaved.get(path.name) or Table.read(path)
    except UnsupLemmaError:
        return None

"""wordfreq's data files."""

import gzip
from collections.abc import Iterator
from pathlib import Path

import msgpack


def read_bands(path: Path) -> Iterator[list[str]]:
    """Yield the frequency bands: band i holds the words whose frequency is i centibels below 1."""
    with gzip.open(path) as file:
        unpacker = msgpack.Unpacker(file)
        band_count = unpacker.read_array_header() - 1
        unpacker.skip()  # the header
        for _ in range(band_count):
            yield unpacker.unpack()


def get_band_count(centibels: int) -> float:
    """Return the count per billion tokens of each word in a band."""
    return 1e9 * 10 ** (-centibels / 100)

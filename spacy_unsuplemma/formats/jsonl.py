"""JSON Lines: an object on each line, with its text in one field."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ..io.reading import Encoding, make_line_error, read_lines
from .records import REFERENCE_FIELDS

# Numbers are never used, and `int` refuses one of many digits.
_decoder = json.JSONDecoder(parse_int=float)
_encode = json.JSONEncoder(ensure_ascii=False).encode
_BETWEEN_VALUES = re.compile(r"\s*[{:,}]\s*")


def read_records(
    path: Path, encoding: Encoding, field: str
) -> Iterator[tuple[int, str, dict[str, Any] | None]]:
    """Yield each line's number, its text and its object, which is None for an empty line."""
    for line_number, line in read_lines(path, encoding):
        line = line.strip()
        try:
            record = _decoder.decode(line)
        except ValueError, RecursionError:
            record = None
        if line and not (isinstance(record, dict) and isinstance(record.get(field), str)):
            raise make_line_error(
                path,
                line_number,
                f'expected a JSON object with a string in its "{field}" field. Write one such '
                "object on each line, name another field with --field, or keep this file out of "
                "the input.",
            )
        yield line_number, line, record


def get_reference(record: dict[str, Any]) -> str:
    value = next((record[name] for name in REFERENCE_FIELDS if name in record), "")
    return f"{value:.15g}" if isinstance(value, float) else value if isinstance(value, str) else ""


def format_record(record: dict[str, Any]) -> str:
    return _encode(record) + "\n"


def set_fields(line: str, record: dict[str, Any], fields: dict[str, Any]) -> str:
    """Return `line` with `fields` added or replaced. The other fields keep their exact text."""
    start = line[:-1]
    if not record.keys().isdisjoint(fields):
        start = "{" + ", ".join(text for name, text in _split_members(line) if name not in fields)
    return f"{start}, {format_record(fields)[1:]}"


def _split_members(line: str) -> Iterator[tuple[str, str]]:
    """Yield the name and the whole text of each member of a valid object."""
    end = 0
    while (start := _find_next_value(line, end)) < len(line):
        name, end = _decoder.raw_decode(line, start)
        _, end = _decoder.raw_decode(line, _find_next_value(line, end))
        yield name, line[start:end]


def _find_next_value(line: str, offset: int) -> int:
    gap = _BETWEEN_VALUES.match(line, offset)
    assert gap
    return gap.end()

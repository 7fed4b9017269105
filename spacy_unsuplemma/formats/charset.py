"""The encoding that an HTML or XML document declares."""

import codecs
import re
from pathlib import Path

from ..io.reading import Encoding, make_line_error

# A comment is matched only so that a declaration inside it is not.
DECLARATION = re.compile(
    rb"""<!--.*?-->|(?:<meta\s[^<>]*?charset|<\?xml\s[^<>]*?encoding)\s*=\s*["']?([\w.:-]+)""",
    re.IGNORECASE | re.DOTALL,
)
# How the HTML standard interprets these declarations.
DECLARED_CODECS = {"ascii": "cp1252", "iso8859-1": "cp1252", "utf-16": "utf-8", "gb2312": "gbk"}


def parse_declaration(path: Path, start: bytes) -> Encoding:
    """Return the encoding that a byte order mark, an XML declaration or a `meta` gives."""
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    match = next((match for match in DECLARATION.finditer(start) if match[1]), None)
    if match is None or start.startswith(codecs.BOM_UTF8):
        return None
    name, line_number = match[1].decode(), start.count(b"\n", 0, match.start()) + 1
    try:
        b"a".decode(name, "ignore")
    except LookupError:
        problem = f"the declared encoding {name} is not supported. Name another with --encoding."
        raise make_line_error(path, line_number, problem) from None
    codec = codecs.lookup(name).name
    codec = DECLARED_CODECS.get(codec, codec)
    # A page that was converted to UTF-8 often keeps its old declaration.
    as_utf8 = start.decode("utf-8", "replace")[:-1]
    if codec != "utf-8" and not as_utf8.isascii() and "\ufffd" not in as_utf8:
        problem = f"it declares {name}, but is also valid UTF-8. Choose one with --encoding."
        raise make_line_error(path, line_number, problem)
    return codec

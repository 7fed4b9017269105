"""A table as a wheel that pip installs, with its model card."""

import re
import shutil
import subprocess
import sys
import tempfile
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path

from spacy.cli.package import package

from ..errors import UnsupLemmaError
from ..io.writing import replace_atomically
from ..model.publishing import count_own_words, publishable
from ..model.table import Table
from ..progress import logger
from ..version import __version__
from .model_card import format_model_card
from .pipeline import make_pipeline


def build_wheel(table: Table, output: Path, scores: str = "", version: str = __version__) -> Path:
    if not re.fullmatch(r"\d+(\.\d+)*((a|b|rc|\.post|\.dev)\d+)?", version):
        raise UnsupLemmaError(f"{version!r} is not a version. Give one such as 1.0.0.")
    published = publishable(table)
    nlp = make_pipeline(published)
    name = f"{nlp.lang}_{nlp.meta['name']}"
    nlp.meta.update(
        version=version, spacy_version=">=3.8,<4", requirements=[f"spacy-unsuplemma>={__version__}"]
    )
    with tempfile.TemporaryDirectory() as temporary_directory:
        model, source = (
            Path(temporary_directory, "model"),
            Path(temporary_directory, f"{name}-{version}"),
        )
        nlp.to_disk(model)
        (model / "README.md").write_text(format_model_card(name, published, scores), "utf-8")
        with redirect_stdout(StringIO()):
            package(model, Path(temporary_directory), create_sdist=False)
        # spaCy's own wheel step downloads a build environment; the installed setuptools is enough.
        build = "from setuptools import build_meta; build_meta.build_wheel('dist')"
        process = subprocess.run(
            [sys.executable, "-c", build], cwd=source, capture_output=True, text=True
        )
        if process.returncode:
            raise UnsupLemmaError(f"Building the wheel failed: {process.stderr.splitlines()[-1]}")
        [wheel] = source.glob("dist/*.whl")
        with replace_atomically(output / wheel.name) as target:
            shutil.copyfile(wheel, target)
    if own := count_own_words(table):
        kept = count_own_words(published)
        logger.info(
            f"The wheel publishes {kept:,} words from your files, and leaves out {own - kept:,}."
        )
    return output / wheel.name

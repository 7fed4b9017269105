"""Gold tokens."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ..errors import UnsupLemmaError
from ..formats import conllu
from ..formats.conllu import MISSING
from ..formats.examples import Fingerprint, read_examples
from ..formats.skipped import SkippedRows
from ..io.paths import expand_paths
from ..io.reading import Encoding, get_extension
from ..text.languages import check_language, is_same_language

SAMPLE_MARK = "# A model-labelled sample"


@dataclass(frozen=True)
class Treebank:
    name: str
    forms: list[str]
    lemmas: list[str]
    tags: list[str]
    is_sample: bool = False
    is_running_text: bool = True

    def citation_forms(self) -> list[str | None]:
        """The lemmas as words, in lowercase: None where missing, and without segmentation."""
        found = map(conllu.get_citation_form, self.forms, self.lemmas, strict=True)
        return [lemma and lemma.lower() for lemma in found]

    def fingerprint(self) -> str:
        """What a model records of this file, if it is given as examples."""
        fingerprint = Fingerprint()
        for form, lemma in zip(self.forms, self.lemmas, strict=True):
            fingerprint.add(form, lemma)
        return str(fingerprint)


def treebank_name(path: Path) -> str:
    """`cs_cac` for `cs_cac-ud-dev.conllu`; another split keeps its full name."""
    return path.name.split(".")[0].removesuffix("-ud-dev")


def treebank_language(file_name: str) -> str | None:
    """The language, if the file is named as in Universal Dependencies."""
    if file_name.startswith("no_nynorsk"):
        return "nn"
    match = re.match(r"([a-z]{2,3})_(\w+-ud-|sample\.)", file_name)
    return match[1] if match else None


def read_treebanks(paths: Sequence[Path], lang: str, encoding: Encoding = None) -> list[Treebank]:
    """Read the given files, and the CoNLL-U files of `lang` under the given directories.

    If there is no CoNLL-U file at all, a directory stands for all its files, as in `--examples`.
    """
    files = [(file, file == path) for path in paths for file in expand_paths([path])]
    has_conllu = any(get_extension(file) in conllu.EXTENSIONS for file, _ in files)
    found = {}
    for file, is_named in files:
        file_lang = treebank_language(file.name) or lang
        if is_named:
            check_language(str(file), file_lang, lang)
        is_gold = get_extension(file) in conllu.EXTENSIONS or not has_conllu
        if is_named or (is_gold and is_same_language(file_lang, lang)):
            found[file.resolve()] = file
    if not found:
        raise UnsupLemmaError(
            f"There is no CoNLL-U file for '{lang}' in {', '.join(map(str, paths))}. Add one, or "
            "download the treebanks with `spacy project assets`."
        )
    treebanks = {file: read_treebank(file, encoding) for file in found.values()}
    names = [treebank.name for treebank in treebanks.values()]
    return [
        replace(treebank, name=f"{file.parent.name}/{treebank.name}")
        if names.count(treebank.name) > 1
        else treebank
        for file, treebank in treebanks.items()
    ]


def read_treebank(path: Path, encoding: Encoding = None) -> Treebank:
    """Read any file that `--examples` accepts. Each row of a sheet is one token."""
    skipped = SkippedRows(path)
    file_format, found, first_line = read_examples(path, skipped, encoding)
    examples = list(found)
    if all(e.lemma in (MISSING, "") or e.form == MISSING for e in examples):
        raise skipped.make_empty_error(
            f"has no lemmas to score against, read as {file_format.value}", "Fill in the lemmas."
        )
    skipped.report()
    return Treebank(
        treebank_name(path),
        [example.form for example in examples],
        [example.lemma for example in examples],
        [example.tag for example in examples],
        is_sample=first_line.startswith(SAMPLE_MARK),
        is_running_text=file_format.is_running_text,
    )

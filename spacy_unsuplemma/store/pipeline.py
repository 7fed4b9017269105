"""A table as a spaCy pipeline, in memory and in a model directory."""

import json
import os
from importlib.util import find_spec
from pathlib import Path

lazy import spacy
lazy from spacy.language import Language
lazy from spacy.util import get_lang_class

from ..errors import UnsupLemmaError
from ..io.temporary import is_temporary, make_temporary_directory
from ..io.writing import replace_file, report_write_errors, sync_file, write_text
from ..model.table import COMPONENT, Table
from ..text.languages import ANY_LANGUAGE, get_spacy_code
from .installed import PACKAGE_SUFFIX
from .manifest import (
    CONFIG,
    MANIFEST,
    META,
    TABLE,
    find_foreign_files,
    make_manifest_line,
    make_manifest_lines,
)
from .model_card import WORDFREQ_CREDITS, is_from_wordfreq
lazy from . import tokenizer


def _pipeline_language(lang: str) -> str:
    """spaCy's own class if it has one that needs no other package, and otherwise `xx`."""
    code = get_spacy_code(lang)
    # Not left to `get_lang_class`, which may settle for a related language.
    if find_spec(f"spacy.lang.{code}") is None:
        return ANY_LANGUAGE
    tokenizer = get_lang_class(code).default_config["nlp"]["tokenizer"]["@tokenizers"]
    return code if tokenizer == "spacy.Tokenizer.v1" else ANY_LANGUAGE


def make_pipeline(
    table: Table, lang: str | None = None, *, level: str = "lemma", set_lemma: bool = True
) -> Language:
    code, nlp_config = _pipeline_language(table.lang), {}
    # A list of words or vectors follows no tokenizer of ours, and spaCy's suits its own languages.
    is_from_text = any(source["kind"] == "text" for source in table.meta["sources"])
    if is_from_text or any(table.orthography) or code == ANY_LANGUAGE:
        letters = list(map(ord, table.orthography.letters))
        nlp_config["tokenizer"] = {"@tokenizers": tokenizer.NAME, "letters": letters}
    nlp = spacy.blank(lang or code, config={"nlp": nlp_config})
    config = {"level": level, "set_lemma": set_lemma}
    # spaCy finds the component by our entry point.
    nlp.add_pipe(COMPONENT, config=config).from_bytes(table.data)  # type: ignore[attr-defined]
    name = f"{table.lang}{PACKAGE_SUFFIX}" if nlp.lang == ANY_LANGUAGE else PACKAGE_SUFFIX[1:]
    taught = f", taught by {table.taught_by}" if table.lessons else ""
    nlp.meta.update(
        name=name,
        description=f"Lemma clusters for '{table.lang}'{taught}, table {table.fingerprint}",
        license=table.licence,
        sources=_list_sources(table),
    )
    return nlp


def _list_sources(table: Table) -> list[dict[str, str]]:
    return [{"name": s["name"], "license": s["licence"]} for s in table.meta["sources"]]


def add_licence(directory: Path, component_name: str, table: Table) -> None:
    """Credit `table` in the meta.json of a pipeline that is being saved, for `spacy package`.

    spaCy writes that file before it saves a component, which may have had no table until then.
    """
    path = directory / META
    meta = json.loads(path.read_bytes()) if path.is_file() else {}
    sources = meta.get("sources") or []
    added = [source for source in _list_sources(table) if source not in sources]
    if added and component_name in meta.get("components", []):
        licences = [*(meta.get("license") or "").split("; "), *(s["license"] for s in added)]
        meta |= {
            "license": "; ".join(filter(None, dict.fromkeys(licences))),
            "sources": sources + added,
        }
        if is_from_wordfreq(table) and WORDFREQ_CREDITS not in (notes := meta.get("notes") or ""):
            meta["notes"] = f"{notes}\n\n{WORDFREQ_CREDITS}".lstrip()
        write_text(path, json.dumps(meta, indent=2))


def check_output(directory: Path) -> None:
    """Only an empty directory, or a model as `train` wrote it, may be written over."""
    with report_write_errors(directory):
        if not directory.exists() or _is_empty(directory):
            return
        is_pipeline = (directory / MANIFEST).is_file() or (directory / META).is_file()
        foreign = find_foreign_files(directory) if is_pipeline else []
    if foreign or not is_pipeline:
        loss = f"Training would replace your {', '.join(foreign)}. " if foreign else ""
        raise UnsupLemmaError(
            f"{directory} exists and is not a model as `unsuplemma train` wrote it, so it was "
            f"left as it is. {loss}Choose another --output, or delete this one first."
        )


def save_model(table: Table, directory: Path) -> None:
    """Stopped at any moment, this leaves an earlier model or the new one, and either loads."""
    check_output(directory)
    target = directory.resolve()
    with report_write_errors(directory):
        target.parent.mkdir(parents=True, exist_ok=True)
        # A directory that exists is kept, and with it its permissions and the user's own files.
        exists = target.exists()
        # On the same file system as the target, where a rename is all or nothing.
        with make_temporary_directory(target if exists else target.parent, target.name) as scratch:
            staged = scratch / "model"
            make_pipeline(table).to_disk(staged)
            _write_manifest(staged / MANIFEST, make_manifest_lines(staged))
            for name in _files(staged):
                sync_file(staged / name)
            if exists:
                _replace_files(table, staged, target)
            else:
                os.replace(staged, target)


def _is_empty(directory: Path) -> bool:
    name = directory.resolve().name
    return directory.is_dir() and all(is_temporary(entry, name) for entry in directory.iterdir())


def _files(directory: Path) -> list[str]:
    return sorted(f.relative_to(directory).as_posix() for f in directory.rglob("*") if f.is_file())


def _write_manifest(path: Path, lines: list[str]) -> None:
    path.write_bytes("".join(lines).encode())


def _replace_files(table: Table, staged: Path, target: Path) -> None:
    """One file at a time, in an order that leaves a model after every step."""
    # Until the last step, the manifest covers every file that the directory may hold, so that a
    # killed run can be repeated.
    interim = {MANIFEST: staged.with_name(MANIFEST)}
    lines = make_manifest_lines(target) + make_manifest_lines(staged)
    old, new = target / CONFIG, staged / CONFIG
    if old.is_file() and old.read_bytes() != new.read_bytes():
        # The language may change. Meanwhile, an `xx` pipeline takes either table.
        interim[CONFIG] = staged.with_name(CONFIG)
        make_pipeline(table, ANY_LANGUAGE).config.to_disk(interim[CONFIG])
        lines.append(make_manifest_line(interim[CONFIG], CONFIG))
    _write_manifest(interim[MANIFEST], lines)
    for name, file in interim.items():
        sync_file(file)
        replace_file(file, target / name)
    for name in sorted(_files(staged), key=lambda n: (n == MANIFEST, n == CONFIG, n != TABLE)):
        (target / name).parent.mkdir(exist_ok=True)
        replace_file(staged / name, target / name)

"""What project.yml needs and spaCy's project runner does not do."""

import json
from hashlib import md5, sha256
from pathlib import Path
from typing import Any

import srsly

from ..errors import UnsupLemmaError
from ..evaluation.treebank import treebank_language
from ..formats.headwords import list_headword_files
from ..io.paths import expand_paths
from ..io.writing import write_text
from ..lemmatizer import Lemmatizer
from ..progress import logger
from ..store.cache import hash_package
from ..store.installed import find_pipeline_directory
from ..text.languages import is_same_language, parse_language
from ..training import train

SINGLE_FILES = ("vectors", "counts", "overrides")
LISTS_OF_FILES = ("text", "examples", "headwords")
STAMP = "inputs.json"


def check_downloads(project: Path, data: Path, lang: str) -> None:
    """`spacy project assets` reports success after a 404 or a wrong checksum."""
    for asset in srsly.read_yaml(project)["assets"]:
        path = Path(asset["dest"].replace("${vars.data}", str(data)))
        if not is_same_language(treebank_language(path.name) or "", parse_language(lang)):
            continue
        if path.is_file():
            found = md5(path.read_bytes(), usedforsecurity=False).hexdigest()
            if found != asset.get("checksum", found):
                raise UnsupLemmaError(
                    f"{path} is corrupt. Delete it, and run `spacy project assets`."
                )
        elif (
            path.parent.is_dir()
            and not asset.get("extra")
            and not any(path.parent.glob(f"{path.name}.*"))
        ):
            raise UnsupLemmaError(
                f"{path} is missing. Run `spacy project assets` again, or rename {path.parent} to "
                "score without it."
            )


def train_if_needed(lang: str, output: Path, options: dict[str, Any]) -> Lemmatizer:
    """The runner cannot watch a source that is optional, and passes an unset one as empty."""
    options |= {name: options[name] or None for name in SINGLE_FILES}
    options |= {name: list(filter(None, options[name] or [])) or None for name in LISTS_OF_FILES}
    names = [options[name] for name in SINGLE_FILES]
    names += [path for name in LISTS_OF_FILES for path in options[name] or []]
    paths = [find_pipeline_directory(name) or Path(name) for name in names if name]
    paths += [
        file for name in options["headwords"] or [] for file in list_headword_files(Path(name))
    ]
    files = expand_paths(path for path in paths if path.exists())
    changed = {str(file): [file.stat().st_size, file.stat().st_mtime_ns] for file in files}

    def stamp(lemmatizer: Lemmatizer) -> str:
        # Only a digest, because the model's folder may be passed on, and the paths are private.
        inputs = json.dumps([hash_package(), lang, options, changed, lemmatizer.fingerprint])
        return json.dumps({"sha256": sha256(inputs.encode()).hexdigest()})

    try:
        lemmatizer = Lemmatizer.load(output)
        if (output / STAMP).read_text() == stamp(lemmatizer):
            logger.info("The sources and settings are unchanged, so training is skipped.")
            return lemmatizer
    except OSError, UnsupLemmaError:
        pass
    lemmatizer = train(lang, output, **options)
    write_text(output / STAMP, stamp(lemmatizer))
    return lemmatizer

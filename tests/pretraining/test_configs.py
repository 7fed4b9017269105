import hashlib
import lzma
from pathlib import Path

import pytest

from pretraining import datasets
from pretraining.configs import FOLD_COUNT, FOLDS, PRETRAINING_CONFIGS, DatasetConfig
from pretraining.contractions import read_contractions
from pretraining.datasets import FAMILIES, Datasets, get_dataset_files

from ..evaluation.test_evaluate import conllu

HELD_OUT_LANGUAGES = {"be", "eu", "fo", "got", "gv", "kk", "kpv", "oc", "quc", "ruc", "xcl"}


def test_pretraining_uses_only_open_licences_and_nothing_held_out():
    rows = [row for config in PRETRAINING_CONFIGS for row in get_dataset_files(config.gold)]
    assert all(row["licence"].startswith("CC BY-SA") for row in rows)
    assert HELD_OUT_LANGUAGES.isdisjoint(row["language"] for row in rows)
    assert all("-ud-dev" in row["path"] for row in rows if row["path"].startswith("ud-2.3"))


def test_a_fold_leaves_out_a_whole_language_or_family():
    assert FOLDS["language"]["nn"] == FOLDS["language"]["nb"]
    family_folds = {(FAMILIES[lang], fold) for lang, fold in FOLDS["family"].items()}
    assert len(family_folds) == len(set(FAMILIES.values()))
    assert all(set(folds.values()) == set(range(FOLD_COUNT)) for folds in FOLDS.values())


def test_a_config_loads_only_files_with_the_listed_checksum(write, tmp_path, monkeypatch):
    content = conllu(("1", "psi", "pes"), ("2", "psi", "pes"), ("3", "lesa", "les")).encode()
    path = "ud-2.3/cs_cac-ud-dev.conllu"
    write(f"good/{path}.xz", lzma.compress(content))
    write(f"bad/{path}", content + b"\n")
    monkeypatch.setitem(datasets.FILES[path], "md5", hashlib.md5(content).hexdigest())
    good, bad, missing = (Datasets(tmp_path / n, Path(), tmp_path) for n in ("good", "bad", "none"))
    config = DatasetConfig("ud-2.3/cs_cac", "own")
    assert config.load_vocabulary(good).forms == ["psi", "lesa"]
    assert config.load_treebank(good).lemmas == ["pes", "pes", "les"]
    for data, message in (bad, "is not the file"), (missing, "This needs"):
        with pytest.raises(SystemExit, match=message):
            config.load_treebank(data)


def test_a_contraction_is_its_own_lemma_unless_it_has_a_content_word(write):
    rows = [("1-2", "del"), ("1", "de", "de", "ADP"), ("2", "el", "el", "DET")]
    rows += [("3-4", "dime"), ("3", "di", "decir", "VERB"), ("4", "me", "yo", "PRON")]
    path = write("a.conllu", conllu(*rows))
    assert list(read_contractions(path, with_hosts=False)) == [("del", "del")]
    assert list(read_contractions(path, with_hosts=True)) == [("del", "del"), ("dime", "decir")]

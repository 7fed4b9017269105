import re
import shlex

import pytest

from benchmarks.guide import PAGE, follow
from spacy_unsuplemma.model.table import Given

from . import toy


@pytest.mark.slow
def test_the_guide_runs_from_a_corpus_to_an_installed_model(tmp_path, write, monkeypatch, run):
    # In this made-up language, dictionaries cite the rare form in -ou.
    stems = toy.stems(300)
    lemmas = {shape.format(stem): f"{stem}ou" for stem in stems for shape in toy.SUFFIXES}
    write("corpus.txt", " ".join(word for word in toy.text().split() if word.strip(".") in lemmas))
    write("gl_ES.dic", "100\n" + "".join(f"{stem}ou/A\n" for stem in stems[::3]))
    write("gl_ES.aff", "SET UTF-8\n")
    monkeypatch.chdir(tmp_path)
    models = [model for _, model in follow(lemmas)]
    examples = [sum(given & Given.EXAMPLE for given in model.table.given) for model in models]
    assert examples == [0, 50, 100, 100, 100]
    right = [sum(model(form) == lemma for form, lemma in lemmas.items()) for model in models]
    assert right[-1] > len(lemmas) / 2 > right[0]

    write("page.txt", " ".join(list(lemmas)[:50]))
    later_sections = PAGE.read_text("utf-8").partition("## Use it")[2]
    for command, target in re.findall(r"(?m)^unsuplemma (.*?)(?: > (.*))?$", later_sections):
        write(target or "output.txt", run(*shlex.split(command)))
    assert f"\t{stems[0]}ami\t{stems[0]}ou\t" in (tmp_path / "corpus.conllu").read_text("utf-8")
    assert all((tmp_path / name).exists() for name in ("falar.xlsx", "report.html"))

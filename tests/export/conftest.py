from functools import cache

import pytest

from .running_text import train_case


@pytest.fixture(scope="session")
def case_model(tmp_path_factory):
    """Gives the folder of the model for a language of `running_text.CASES`."""
    return cache(lambda lang: train_case(lang, tmp_path_factory.mktemp(lang)))

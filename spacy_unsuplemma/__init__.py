"""A lemmatizer for languages that have no labelled data."""

from .errors import UnsupLemmaError
from .lemmatizer import Lemmatizer
from .version import __version__
lazy from .training import train  # applying a model must not pay for what trains one

__all__ = ["Lemmatizer", "UnsupLemmaError", "__version__", "train"]

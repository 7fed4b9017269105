"""The one exception that bad input raises."""


class UnsupLemmaError(ValueError):
    """A problem that the user can fix. The message gives the cause and the remedy."""

"""A table in other programs' formats, with one module for each target."""

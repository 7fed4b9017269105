"""Applying a model to a corpus: lemmatize, frequencies and concordance."""

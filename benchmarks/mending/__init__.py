"""Mending the precomputed forms by multilingual embeddings. docs/methods.md describes it."""

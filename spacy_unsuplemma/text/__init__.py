"""Normalization, tokenization and language codes."""

"""Finding, caching, saving and packaging models."""

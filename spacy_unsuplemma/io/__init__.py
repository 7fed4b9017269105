"""Opening, decompression, atomic writes and path checks."""

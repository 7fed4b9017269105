"""One module for each file format. They yield records, and know nothing of training."""

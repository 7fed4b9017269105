"""The Table, its file, and the rules for OOV words and overrides."""

"""The page on which a speaker corrects clusters: its answer sheet, its state and its server."""

"""Produces what ships: the pretrained weights, the precomputed forms and the model wheels."""

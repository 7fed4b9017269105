"""Inspecting a model, and choosing and writing questions for a speaker."""

"""The Token and Doc attributes."""

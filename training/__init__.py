"""Fits lookup's rankers. docs/lookup.md says how to run it."""

"""Timed runs: seeds and their levels, splits, par and records."""

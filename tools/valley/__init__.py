"""Generators for the Living Valley's replays, sandbox and big town: `python -m tools.valley`."""

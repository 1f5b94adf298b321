"""What makes the Living Valley's replays, its sandbox and its big town: `python -m tools.valley`."""

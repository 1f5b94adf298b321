"""Editing a level's TOML. The text is the source of truth, and each edit changes as little as it can."""

"""Reading and writing text, TOML and JSON Lines, with diagnostics that give a place and a cause."""

"""The board game's rules: a file for each idea in docs/board.md. The ring's tiles are called stops here."""

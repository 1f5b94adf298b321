"""The board game's rules, as docs/board.md describes them. The ring's tiles are called stops here."""

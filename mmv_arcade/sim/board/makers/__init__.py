"""The rules of the Makers preset, as docs/board.md describes them."""

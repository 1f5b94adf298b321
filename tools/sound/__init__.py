"""A small seeded synthesiser for the sounds of the game. See docs/sound.md."""

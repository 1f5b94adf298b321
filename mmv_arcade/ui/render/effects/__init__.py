"""Visual effects. They read the game and never change it."""

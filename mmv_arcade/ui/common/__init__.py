"""Game-aware parts that several screens share: the base screen, key bindings, saving and settings."""

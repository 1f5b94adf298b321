"""The title screen and the level pickers."""

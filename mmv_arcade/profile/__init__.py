"""The player's folder: settings, save slots, progress and their own levels."""

"""A level's goal, events and tutorial."""

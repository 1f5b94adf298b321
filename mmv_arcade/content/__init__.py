"""Levels, rulesets, boards and rule scripts: reading, checking and editing them."""

"""The power game's rules, a file for each idea. docs/rules.md says the same in words."""

"""The Living Valley: looks that a rule script can name, and its traffic."""

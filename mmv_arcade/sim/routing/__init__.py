"""The classic power model: plants link to nearby cities by themselves. docs/rules.md describes it."""

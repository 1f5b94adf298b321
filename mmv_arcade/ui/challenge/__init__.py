"""The screens and panels of timed runs."""

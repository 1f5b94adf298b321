"""The window, and which screen it shows."""

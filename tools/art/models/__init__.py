"""The models. Each is a function that adds shapes to an empty `Model`."""

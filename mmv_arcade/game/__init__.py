"""A game in progress: the session, and each mode's set-up and schedule."""

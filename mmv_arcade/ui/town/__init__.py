"""What rule scripts add to the window. Nothing here knows a kind by name: only the looks that there are."""

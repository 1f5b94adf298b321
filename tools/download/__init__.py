"""Building the download: the game with its own Python, as a folder and an archive."""

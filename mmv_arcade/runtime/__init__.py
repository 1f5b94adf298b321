"""Running a game in real time: its loop, undo, autosaves and background jobs. It does not import Arcade."""

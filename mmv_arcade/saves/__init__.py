"""The files of saves and replays, and migrations from their earlier formats."""

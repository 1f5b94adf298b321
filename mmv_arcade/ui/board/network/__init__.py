"""The board game's screens for play over the network."""

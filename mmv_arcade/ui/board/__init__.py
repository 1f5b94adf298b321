"""The board game in the window: the district, the table that paces it, its panels and its screens."""

"""What moves for show. Effects read the game and give nothing back to it."""

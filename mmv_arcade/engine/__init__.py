"""What every mode is built on: the world, features, the clock, bins, orders, sessions and map searches."""

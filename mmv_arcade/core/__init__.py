"""What every mode stands on: the world, its clock, its grid, orders, events and the hash."""

"""What money buys besides buildings: fuel, research and donations."""

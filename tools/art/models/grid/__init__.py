"""The live grid: peakers, stores, cities with one kind of load, and what carries their power."""

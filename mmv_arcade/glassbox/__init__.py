"""The rule engine: bins, units, maps, zones, networks and agents, as docs/scripts.md has them."""

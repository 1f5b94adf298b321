"""The rule engine: units, maps, zones, networks and agents, as docs/scripts.md describes them."""

"""Drawing what rule scripts add to a map: roads, zones, vehicles and effects."""

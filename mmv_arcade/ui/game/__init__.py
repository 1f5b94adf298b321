"""What every view of a power game shares: its scene, the state of its interface, and its layout."""

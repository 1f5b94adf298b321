"""What every view of a power game shares: its scene, its interface state and its layout."""

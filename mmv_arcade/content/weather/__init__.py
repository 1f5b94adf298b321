"""Reading weather: the shipped climates, and EnergyPlus weather files."""

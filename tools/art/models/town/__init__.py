"""The town: its denser buildings, services, landmarks, vehicles and bridges."""

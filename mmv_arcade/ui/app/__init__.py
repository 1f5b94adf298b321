"""The application window: start-up, shutdown, and navigation between screens."""

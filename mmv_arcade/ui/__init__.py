"""The game in a window. It reads state and sends orders, nothing else."""

"""The simulation, with a module or a folder for each feature. It has no window, files or wall clock."""

"""The game in a window. It reads state and sends orders, nothing else."""

import os

# Arcade sets this too, but a module here may import pyglet's windows first. pyglet would then open a
# hidden window of its own, without the corrections in `ui.system`.
os.environ["PYGLET_SHADOW_WINDOW"] = "false"

"""The screens."""

import pyglet

# Arcade does the same, but a screen may import pyglet's windows first. pyglet would then open a hidden
# one of its own, without the corrections in `ui.system`.
pyglet.options.shadow_window = False

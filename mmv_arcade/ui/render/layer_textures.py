"""The screen-sized textures that a scene is cached in, and their reuse by the next scene."""

import weakref

from arcade import ArcadeContext

from mmv_arcade.ui.toolkit.render_target import RenderTarget

KEPT = 2  # the screen's textures, and a thumbnail's


class StaticLayerTextures:
    """The textures of one scene's static layers.

    They are `day`; `lights`, the lamps at night; `nearest`, the depth buffer; and `lit`, the lit image.
    The alpha of `lights` is 0 on open water and 1 elsewhere.
    """

    def __init__(self, ctx: ArcadeContext, size: tuple[int, int]) -> None:
        sharp = ctx.NEAREST, ctx.NEAREST
        self.day, self.lights = ctx.texture(size, filter=sharp), ctx.texture(size, filter=sharp)
        self.nearest = ctx.texture(size, components=1, dtype="f4", filter=sharp)
        self.all = ctx.framebuffer(color_attachments=[self.day, self.lights, self.nearest])
        self.day_only = ctx.framebuffer(color_attachments=[self.day])
        self.lights_only = ctx.framebuffer(color_attachments=[self.lights])
        self.lit = RenderTarget(ctx, size)


class TexturePool:
    """A pool of the latest textures. Making new ones at every retry would fragment the heap."""

    def __init__(self, ctx: ArcadeContext) -> None:
        self._ctx = ctx
        self._latest: dict[StaticLayerTextures, weakref.ref[object]] = {}  # with their owners, oldest first

    def take(self, size: tuple[int, int], owner: object) -> StaticLayerTextures:
        """Textures with any content, which are the owner's for as long as it lives."""
        free = (one for one, holder in self._latest.items() if holder() is None and one.lit.size == size)
        textures = next(free, None) or StaticLayerTextures(self._ctx, size)
        others = [entry for entry in self._latest.items() if entry[0] is not textures]
        self._latest = dict([*others, (textures, weakref.ref(owner))][-KEPT:])
        return textures

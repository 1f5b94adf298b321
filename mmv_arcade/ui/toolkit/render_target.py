"""An off-screen render target that is copied to the screen."""

from arcade import ArcadeContext
from arcade.gl import Framebuffer
from pyglet import gl

Pixels = tuple[int, int, int, int]  # left, bottom, width, height
Corners = tuple[int, int, int, int]


class RenderTarget:
    """A top-down BGRA framebuffer. That is the screen's layout, so a software blit only copies bytes."""

    def __init__(self, ctx: ArcadeContext, size: tuple[int, int]) -> None:
        self.size, texture = size, ctx.texture((1, 1))  # Arcade cannot make one in BGRA
        texture.use(0)
        gl.glTexImage2D(gl.GL_TEXTURE_2D, 0, gl.GL_RGBA, *size, 0, gl.GL_BGRA, gl.GL_UNSIGNED_BYTE, None)
        self._buffer = ctx.framebuffer(color_attachments=[texture])
        self._buffer.viewport = 0, 0, *size

    def draw_on(self, pixels: Pixels) -> None:
        """Direct drawing to this rectangle. What is drawn next must be upside down."""
        left, bottom, width, height = pixels
        self._buffer.use()
        self._buffer.scissor = left, self.size[1] - bottom - height, width, height

    def copy_to(self, target: Framebuffer, pixels: Pixels, left: int, bottom: int) -> None:
        _blit(self._buffer, self._upside_down(pixels), target, _corners((left, bottom, *pixels[2:])))

    def copy_from(self, source: Framebuffer, pixels: Pixels) -> None:
        _blit(source, _corners(pixels), self._buffer, self._upside_down(pixels))
        source.use()

    def _upside_down(self, pixels: Pixels) -> Corners:
        left, bottom, right, top = _corners(pixels)
        return left, self.size[1] - bottom, right, self.size[1] - top


def _corners(pixels: Pixels) -> Corners:
    left, bottom, width, height = pixels
    return left, bottom, left + width, bottom + height


def _blit(source: Framebuffer, area: Corners, target: Framebuffer, place: Corners) -> None:
    """Copy a rectangle between framebuffers. Arcade can copy only a whole one."""
    target.use()
    gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, source.glo)  # type: ignore[attr-defined]
    gl.glBlitFramebuffer(*area, *place, gl.GL_COLOR_BUFFER_BIT, gl.GL_NEAREST)
    gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, target.glo)  # type: ignore[attr-defined]

"""The operating system's window, with nothing of the game in it."""

import arcade


class SystemWindow(arcade.Window):
    def __init__(self, width: int, height: int, title: str) -> None:
        super().__init__(width, height, title, resizable=True, antialiasing=False, vsync=True)

    @property
    def pixels(self) -> tuple[int, int]:
        width, height = self.get_framebuffer_size()
        return width, height

"""Draw the pictures of the pack that `pack new` writes: the template, and a plant with its night layer.

python -m tools.starter_pictures
"""

from PIL import Image, ImageDraw

from mmv_arcade.formats.paths import RESOURCES

FOLDER = RESOURCES / "starter-pack" / "art"
SIZE, SAMPLES = (256, 320), 4
Spot = tuple[float, float, float]  # x and y in tiles from the tile's centre, and z up


class Drawing:
    def __init__(self) -> None:
        self._image = Image.new("RGBA", (SIZE[0] * SAMPLES, SIZE[1] * SAMPLES))
        self._pen = ImageDraw.Draw(self._image)

    def face(self, colour: str, *corners: Spot) -> None:
        self._pen.polygon([_pixel(*corner) for corner in corners], colour)

    def line(self, colour: str, width: float, *spots: Spot) -> None:
        self._pen.line([_pixel(*spot) for spot in spots], colour, round(width * SAMPLES), "curve")

    def disc(self, colour: str, centre: Spot, across: float, down: float) -> None:
        x, y = _pixel(*centre)
        across, down = across * SAMPLES, down * SAMPLES
        self._pen.ellipse((x - across, y - down, x + across, y + down), colour)

    def block(self, top: str, left: str, right: str, low: Spot, high: Spot) -> None:
        (x0, y0, z0), (x1, y1, z1) = low, high
        self.face(left, (x0, y1, z0), (x1, y1, z0), (x1, y1, z1), (x0, y1, z1))
        self.face(right, (x1, y0, z0), (x1, y1, z0), (x1, y1, z1), (x1, y0, z1))
        self.face(top, (x0, y0, z1), (x1, y0, z1), (x1, y1, z1), (x0, y1, z1))

    def save(self, name: str) -> None:
        self._image.resize(SIZE, Image.Resampling.LANCZOS).save(FOLDER / name, optimize=True)


def _pixel(x: float, y: float, z: float) -> tuple[float, float]:
    return (128 + 128 * (x - y)) * SAMPLES, (SIZE[1] - 64 + 64 * (x + y) - 156.8 * z) * SAMPLES


def template() -> None:
    drawing = Drawing()
    drawing.face("#7BC65A90", (-0.5, -0.5, 0), (0.5, -0.5, 0), (0.5, 0.5, 0), (-0.5, 0.5, 0))
    for step in (-0.5, -0.25, 0, 0.25, 0.5):
        drawing.line("#2F6B2A", 1, (step, -0.5, 0), (step, 0.5, 0))
        drawing.line("#2F6B2A", 1, (-0.5, step, 0), (0.5, step, 0))
    drawing.block("#FFFFFFC0", "#D5DAE0C0", "#98A1ADC0", (-0.25, -0.25, 0), (0.25, 0.25, 0.5))
    drawing.save("template.png")


def geothermal() -> None:
    day, night = Drawing(), Drawing()
    day.block("#CFC8B8", "#B5AE9F", "#948E82", (-0.46, -0.46, 0), (0.46, 0.46, 0.03))
    for x in (-0.22, 0.14):
        day.block("#E9ECEF", "#D3D8DE", "#A3ACB8", (x - 0.15, -0.4, 0.03), (x + 0.15, -0.1, 0.42))
        day.disc("#4A5461", (x, -0.25, 0.42), 20, 10)
        for rise, size in ((0.52, 15), (0.66, 20), (0.82, 15)):
            day.disc("#F7FAFC", (x + rise / 8, -0.25, rise), size, size * 0.85)
    day.block("#D9553B", "#F1E6D0", "#C2B69D", (-0.4, 0.02, 0.03), (0.06, 0.38, 0.26))
    day.disc("#8E8778", (0.27, 0.24, 0.03), 29, 14.5)
    day.disc("#4FD0D8", (0.27, 0.24, 0.035), 24, 12)
    night.disc("#1F8F9A", (0.27, 0.24, 0.035), 24, 12)
    day.line("#E8A23A", 5, (0.2, -0.1, 0.2), (0.2, 0.1, 0.2), (0.2, 0.1, 0.04))
    for x in (-0.34, -0.21, -0.08):
        window = (x, 0.38, 0.11), (x + 0.08, 0.38, 0.11), (x + 0.08, 0.38, 0.2), (x, 0.38, 0.2)
        day.face("#46627F", *window)
        night.face("#FFD47A", *window)
    day.save("geothermal.png")
    night.save("geothermal.night.png")


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    template()
    geothermal()

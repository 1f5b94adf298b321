"""A contact sheet: sprites on their tiles by day and by night, put together as the game does."""

import numpy as np
from PIL import Image, ImageChops, ImageDraw

from art.mesh import rectangle
from art.palette import GRASS
from art.space import PROJECTION, project
from art.sprite import Layer, Sprite

ZOOM = 2
WIDTH = 1900
PADDING = 14
NIGHT_GROUND = "#5470C6"
NIGHT_BODY = "#6C7EC0"


def contact_sheet(sprites: dict[str, Sprite], rotor: Sprite) -> Image.Image:
    """Rows of sprites by day, each above the same row by night."""
    rows: list[list[tuple[Image.Image, Image.Image]]] = [[]]
    for name, sprite in sprites.items():
        day, night = (_card(name, sprite, rotor, night) for night in (False, True))
        if sum(card.width for card, _ in rows[-1]) + day.width > WIDTH:
            rows.append([])
        rows[-1].append((day, night))

    heights = [max(day.height for day, _ in row) for row in rows]
    sheet = Image.new("RGBA", (WIDTH, 2 * sum(heights)), GRASS)
    bottom = 0
    for row, height in zip(rows, heights, strict=True):
        for night in (False, True):
            sheet.paste(_ground((WIDTH, height), night), (0, bottom))
            left, bottom = 0, bottom + height
            for cards in row:
                sheet.paste(cards[night], (left, bottom - cards[night].height))
                left += cards[night].width
    return sheet.convert("RGB")


def _card(name: str, sprite: Sprite, rotor: Sprite, night: bool) -> Image.Image:
    body = sprite.layers["body"].frame
    rotors = sprite.markers.get("rotors", [])
    top = min(body.top - 34 * bool(rotors), -32) - PADDING
    half_width = max(-body.left, body.left + body.width, 64) + PADDING
    bottom = max(body.top + body.height, 32) + PADDING
    origin = np.array((half_width, -top)) * ZOOM
    card = _ground((2 * half_width * ZOOM, (bottom - top) * ZOOM), night)

    def spread(layer: Layer) -> Image.Image:
        picture = Image.new("RGBA", card.size)
        corner = origin + np.array(layer.frame[:2]) * ZOOM
        picture.paste(layer.image.resize(layer.frame.size(ZOOM), Image.Resampling.BILINEAR), tuple(corner))
        return picture

    pen = ImageDraw.Draw(card)
    pen.polygon((project(rectangle((0, 0, 0), 1, 1)) * ZOOM + origin).ravel().tolist(), outline="#D3E79A")
    pen.text((origin[0], card.height - 4), name, fill="white", anchor="md", font_size=15)
    if "shadow" in sprite.layers:
        card.alpha_composite(spread(sprite.layers["shadow"]))
    solids = [spread(sprite.layers["body"]), *(_blades(rotor, hub, origin, card.size) for hub in rotors)]
    for solid in solids:
        card.alpha_composite(_tinted(solid, NIGHT_BODY) if night else solid)
    if night and "emit" in sprite.layers:
        card.alpha_composite(spread(sprite.layers["emit"]))
        halo = Image.alpha_composite(Image.new("RGBA", card.size, "black"), spread(sprite.layers["halo"]))
        card = ImageChops.add(card, _tinted(halo, "#969696"))
    return card


def _blades(rotor: Sprite, hub: list[float], origin: np.ndarray, size: tuple[int, int]) -> Image.Image:
    """The flat rotor, sheared into the x-z plane at its hub."""
    image = rotor.layers["body"].image
    to_card = PROJECTION[:, [0, 2]] * (1, -1) * ZOOM * hub[3] / (image.width / 2)
    to_image = np.linalg.inv(to_card)
    offset = image.width / 2 - to_image @ (project(hub[:3]) * ZOOM + origin)
    matrix = np.column_stack([to_image, offset]).ravel().tolist()
    return image.transform(size, Image.Transform.AFFINE, matrix, Image.Resampling.BILINEAR)


def _ground(size: tuple[int, int], night: bool) -> Image.Image:
    grass = Image.new("RGBA", size, GRASS)
    return _tinted(grass, NIGHT_GROUND) if night else grass


def _tinted(image: Image.Image, colour: str) -> Image.Image:
    return ImageChops.multiply(image, Image.new("RGBA", image.size, colour))

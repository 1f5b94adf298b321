"""The colours that models share, as sRGB hex strings."""

from functools import cache

Colour = str

WHITE = "#FAF7F0"
RED = "#E0503F"
ORANGE = "#F09A3E"
YELLOW = "#F2C23C"
TEAL = "#35B3A2"
BLUE = "#3F8FC4"
VIOLET = "#8468D9"
GREEN = "#34A85B"
PINK = "#E86FA4"

SEATS = {1: "#E5503F", 2: "#3499D8", 3: "#F5A623", 4: "#8468D9"}

CREAM = "#FBF0DA"
SAND = "#F6D49C"
SALMON = "#F0B196"
MINT = "#CFE3DF"
BRICK = "#CB7150"

TERRACOTTA = "#DE5B3C"
CRIMSON = "#C9483C"
AMBER = "#EA8A44"
SLATE = "#52789B"
COPPER = "#5FB3A1"

CONCRETE = "#E4DED2"
PAVING = "#D8D0C0"
ASPHALT = "#7B7F8C"
GRAVEL = "#E6D3A2"
CLADDING = "#EEF1F3"
STEEL = "#8C9BAB"
IRON = "#4A5060"
SOOT = "#1F1D24"
GLASS = "#3F6285"
TIMBER = "#86573B"
PLANK = "#E8BC84"
RUST = "#AC6238"

GRASS = "#9CC65C"
LAWN = "#93C45A"
DIRT = "#C9AE80"
STONE = "#C4B3A0"
SHALLOWS = "#86E2D2"
WATER = "#45BFD4"
SNOW = "#FFFFFF"

PINE_GREENS = ("#3C8C5C", "#2F7D58", "#4C9A5A")
LEAF_GREENS = ("#7DB844", "#97C648", "#62A847")
LEAF_GOLD = "#F2AE3C"
LEAF_ORANGE = "#E8773C"
BLOSSOM = "#F5B5C8"

UNLIT = "#000000"
WINDOW_LIGHTS = ("#FFD272", "#FFC257", "#FFE7A8")
LAMPLIGHT = "#FFB860"
SHADOW = "#173A52"


@cache
def rgb(colour: Colour) -> tuple[float, ...]:
    """The colour's three channels, each from 0 to 1."""
    return tuple(channel / 255 for channel in bytes.fromhex(colour[1:]))


def shade(colour: Colour, factor: float) -> Colour:
    """The colour made darker (factor below 1) or lighter."""
    return _to_hex([channel * factor for channel in rgb(colour)])


def mix(start: Colour, end: Colour, amount: float) -> Colour:
    return _to_hex([a + (b - a) * amount for a, b in zip(rgb(start), rgb(end), strict=True)])


def _to_hex(channels: list[float]) -> Colour:
    return "#" + bytes(min(255, round(channel * 255)) for channel in channels).hex()

"""Made-up names for places."""

from mmv_arcade.engine.random_stream import RandomStream

BEGINNINGS = (
    "Alder Amber Ash Birch Bram Briar Cald Corn Crow Dun Elder Elm Fern Fox Glen Hart Hazel Heron Holl Ivy "
    "Kes Lark Linden Marl Mill Nettle Oak Otter Pen Quill Raven Rook Row Sedge Stan Tam Thorn Wick Wren Yar"
)
ENDINGS = (
    "bourne bridge brook bury by combe cote den field ford gate ham holme ley low mere stead ton wick worth"
)


def place_name(rng: RandomStream, places: tuple[str, ...]) -> str:
    beginning = rng.pick(BEGINNINGS.split())
    # Avoid "Wickwick" and "Millley".
    endings = [end for end in ENDINGS.split() if end != beginning.lower() and end[0] != beginning[-1]]
    return f"{beginning}{rng.pick(endings)} {rng.pick(places)}"

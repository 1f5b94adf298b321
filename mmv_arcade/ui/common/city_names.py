"""Cities' names: the level's, or else made from entity numbers. Names do not affect the game."""

from mmv_arcade.sim.buildings.components import Building

# The lengths are coprime, so stepping through both lists gives every pair before any repeats.
PREFIXES = (
    "Ash Mill Thorn Oak Fair Red Elder Marl Brook Hazel Stone Fern "
    "Kings Alder Wren Lark Clover Holly Rush Amber Cold Yew Linden"
)
SUFFIXES = "ford by dale stead wick ton field mere bury gate combe haven worth ley bridge holm"


def city_name(city: Building) -> str:
    if given := city.kind.names.get(city.at):
        return given
    prefixes, suffixes = PREFIXES.split(), SUFFIXES.split()
    name = prefixes[city.entity % len(prefixes)] + suffixes[city.entity % len(suffixes)]
    name = name.replace("lll", "ll")  # Mill and -ley
    lap = city.entity // (len(prefixes) * len(suffixes))
    return f"{name} {lap + 1}" if lap else name

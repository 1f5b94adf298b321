"""Cities' names. They are for show, and follow from the order in which things were built."""

from mmv_arcade.sim.buildings.components import Building

# The two lengths share no factor, so stepping through both gives every pair before any comes again.
HEADS = (
    "Ash Mill Thorn Oak Fair Red Elder Marl Brook Hazel Stone Fern "
    "Kings Alder Wren Lark Clover Holly Rush Amber Cold Yew Linden"
)
TAILS = "ford by dale stead wick ton field mere bury gate combe haven worth ley bridge holm"


def city_name(city: Building) -> str:
    heads, tails = HEADS.split(), TAILS.split()
    name = heads[city.entity % len(heads)] + tails[city.entity % len(tails)]
    lap = city.entity // (len(heads) * len(tails))
    return f"{name} {lap + 1}" if lap else name

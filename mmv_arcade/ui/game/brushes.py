"""The drag tools that lay networks, paint zones and clear them."""

from typing import NamedTuple

import numpy as np

from mmv_arcade.engine.tiles import Mask, Tile
from mmv_arcade.engine.world import World
from mmv_arcade.i18n import N_, NP_, Dollars
from mmv_arcade.sim.glassbox.layers import Layers
from mmv_arcade.sim.glassbox.script import Script, as_words
from mmv_arcade.sim.town.orders import Bulldoze
from mmv_arcade.sim.town.painting import Clear, LayNetwork, PaintZone, Stroke
from mmv_arcade.ui.render.town.paving import is_pipe, zone_tint
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.colour import Colour


class Brush(NamedTuple):
    name: str
    icon: str
    tint: Colour
    about: str
    network: str = ""
    zone: str = ""
    cost: int = 0  # for each tile
    bulldozes: bool = False

    @property
    def id(self) -> str:
        """The id of its button."""
        if self.bulldozes:
            return "bulldozer"
        return f"network.{self.network}" if self.network else f"zone.{self.zone}" if self.zone else "clear"

    def strokes(self, start: Tile, end: Tile) -> list[Stroke | Bulldoze]:
        """The orders for a drag.

        A network follows an L-shaped path, and the other tools fill the rectangle.
        """
        if self.bulldozes:
            return [Bulldoze(start, end)]
        if not self.network:
            return [PaintZone(self.zone, start, end) if self.zone else Clear(start, end)]
        return [LayNetwork(self.network, *leg) for leg in legs(start, end)]

    def cells(self, world: World, start: Tile, end: Tile) -> Mask:
        if self.bulldozes:
            order, grid = Bulldoze(start, end), world.resource(Layers).grid
            taken = order.wooded(world)
            taken[[grid.of(building.at) for building in order.buildings(world)]] = True
            return taken
        cells: Mask = np.any([stroke.cells(world) for stroke in self.strokes(start, end)], axis=0)
        if not (self.network or self.zone):
            land = world.resource(Layers)
            cells &= np.any([*land.zones.values(), *(way.laid for way in land.networks.values())], axis=0)
        return cells

    def gaps(self, world: World, start: Tile, end: Tile) -> Mask:
        """The blocked tiles on a network's path, where it would be broken."""
        land = world.resource(Layers)
        if not self.network:
            return np.zeros(land.grid.size, dtype=bool)
        crossed = [land.grid.rectangle(stroke.start, stroke.end) for stroke in self.strokes(start, end)]
        gaps: Mask = np.any(crossed, axis=0) & ~self.cells(world, start, end)
        gaps &= ~land.networks[self.network].laid
        return gaps


def legs(start: Tile, end: Tile) -> list[tuple[Tile, Tile]]:
    """Split a drag into the legs of an L, with the longer one first."""
    bend = Tile(end.x, start.y) if abs(end.x - start.x) >= abs(end.y - start.y) else Tile(start.x, end.y)
    return [(start, bend), *([(bend, end)] if bend != end else [])]


def network_icon(script: Script, name: str) -> tuple[str, Colour]:
    return ("pipe", theme.BLUE) if is_pipe(script, name) else ("road", theme.SLATE)


def brushes(script: Script) -> list[Brush]:
    found = []
    for name, (cost, *_) in script.networks.items():
        if cost is not None:
            icon, tint = network_icon(script, name)
            about = N_("{amount} a tile. Whatever stands beside it is joined to it.", amount=Dollars(cost))
            found.append(
                Brush(N_(as_words(script.display_name(name))), icon, tint, about, network=name, cost=cost)
            )
    for name, zone in script.zones.items():
        about = N_(zone.about) or N_("A zone, in which things may grow.")
        found.append(
            Brush(N_(as_words(script.display_name(name))), "zone", zone_tint(script, name), about, zone=name)
        )
    if script.networks or script.zones:
        found.append(
            Brush(
                NP_("verb", "Clear"),
                "eraser",
                theme.RED,
                N_("Removes networks and zones, for nothing. Buildings stay."),
            )
        )
    return found

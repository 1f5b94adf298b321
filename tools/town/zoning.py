"""Where the planner puts things: shops in the centre, homes round it, industry east and fields outside."""

import numpy as np

from mmv_arcade.engine.tiles import Mask, Tile
from mmv_arcade.sim.buildings.orders import Build
from mmv_arcade.sim.glassbox.layers import free
from mmv_arcade.sim.town.orders import Bulldoze
from mmv_arcade.sim.town.painting import Clear, PaintZone
from tools.town.streets import ACROSS, DOWN, Block, Streets

HOUSING, COMMERCE, INDUSTRY, FARMLAND, WORKS = "housing", "commerce", "industry", "farmland", "works"
CENTRE = 16  # tiles from the middle, within which every other block is for shops
LEAST_PLOTS = 7  # in a block that is worth its streets


class Zoning:
    def __init__(self, streets: Streets, industry_from: int, farms_from: int) -> None:
        """Industry begins so many tiles east of the centre, and fields so many tiles from it."""
        self.streets, self.mayor = streets, streets.mayor
        self._east, self._farms_from = streets.centre.x + industry_from, farms_from
        self._blocks: dict[str, list[Block]] = {
            use: [] for use in (HOUSING, COMMERCE, INDUSTRY, FARMLAND, WORKS)
        }
        for block in streets.blocks():
            if (streets.plots & self.mayor.grid.rectangle(*block)).sum() >= LEAST_PLOTS and (
                use := self._use(block)
            ):
                self._blocks[use].append(block)
        for use, blocks in self._blocks.items():
            blocks.sort(
                key=lambda block: self._steps(
                    block, self._east if use in (INDUSTRY, WORKS) else streets.centre.x
                )
            )
        self._works = np.zeros(self.mayor.grid.size, dtype=bool)

    @property
    def downwind(self) -> Mask:
        return np.asarray(self.mayor.x >= self._east)

    def keep_plots(self, zone: str, wanted: int) -> None:
        """Open blocks until the zone has so many empty plots on a road."""
        mayor = self.mayor
        while (
            self.streets.vacant() & mayor.layers.zones[zone] & self.streets.beside(self.streets.roads)
        ).sum() < wanted:
            if not (block := self._open(zone)):
                return
            mayor.order(PaintZone(zone, *block))
            for y in range(block.first.y, block.last.y + 1):
                row = Tile(block.first.x, y), Tile(block.last.x, y)
                if mayor.layers.maps["trees"][mayor.grid.rectangle(*row)].any():
                    mayor.order(Bulldoze(*row))

    def build_in_works(self, kind: str, tier: int = 1) -> Tile | None:
        """Build what nobody wants to live near, among the industry."""
        if not self.mayor.can_pay(self.mayor.rules.kind(kind).price(tier) + 1000):
            return None
        while not (sites := np.flatnonzero(self._works & self.streets.vacant())).size:
            if not (block := self._open(WORKS)):
                return None
            self._works |= self.mayor.grid.rectangle(*block) & self.streets.beside(self.streets.roads)
        tile = self.mayor.grid.tile(sites[0])
        return tile if self.mayor.order(Build(kind, tile, tier)) else None

    def build_near(
        self, kind: str, cell: int, allowed: Mask | None = None, on_credit: bool = True
    ) -> Tile | None:
        """Build on the nearest plot that has a road, or can be given one. A house may have to go."""
        mayor, streets = self.mayor, self.streets
        if not mayor.can_pay(mayor.rules.kind(kind).price(1), on_credit):
            return None
        taken = mayor.mask_of(mayor.cells_of("House", "Shop", "Factory", "Field", "Ruin"))
        steps = mayor.distance(cell) + 3 * taken + 6 * ~streets.beside(streets.roads)
        usable = (free(mayor.world) | taken) & streets.plots & (True if allowed is None else allowed)
        for site in np.flatnonzero(usable)[np.argsort(steps[usable], kind="stable")][:6].tolist():
            if streets.join(site):
                tile = mayor.grid.tile(site)
                if taken[site]:
                    mayor.order(Bulldoze(tile, tile))
                return tile if mayor.order(Build(kind, tile), on_credit) else None
        return None

    def move_industry_downwind(self, most: int) -> None:
        """Pull down some of the factories that stand upwind, and take their plots out of the zone."""
        mayor = self.mayor
        upwind = mayor.layers.zones[INDUSTRY] & ~self.downwind
        built = mayor.mask_of(mayor.cells_of("Industrial"))
        for cell in [*np.flatnonzero(upwind & ~built), *np.flatnonzero(upwind & built)[:most]]:
            tile = mayor.grid.tile(cell)
            if built[cell]:
                mayor.order(Bulldoze(tile, tile))
            mayor.order(Clear(tile, tile))

    def _open(self, use: str) -> Block | None:
        blocks, zoned = self._blocks[use], np.any(list(self.mayor.layers.zones.values()), axis=0)
        while blocks:
            inside = self.mayor.grid.rectangle(*blocks[0])
            built = (inside & self.streets.plots & ~self.streets.vacant()).sum()
            wooded = self.mayor.layers.maps["trees"][inside].any()
            if (zoned & inside).any() or built > 4 or (built and wooded):
                blocks.pop(0)
            elif not self.mayor.can_pay(1500):
                return None
            elif self.streets.open_block(block := blocks.pop(0)):
                return block
        return None

    def _use(self, block: Block) -> str | None:
        centre = self.streets.centre
        column, row = (block.first.x - centre.x) // ACROSS, (block.first.y - centre.y) // DOWN
        if block.first.x >= self._east:
            return WORKS if row % 4 == 1 and block.first.x >= self._east + ACROSS else INDUSTRY
        steps = self._steps(block, centre.x)
        if block.last.x >= self._east - 4:  # shops keep the homes from the factories
            return COMMERCE if row % 2 and steps < self._farms_from else FARMLAND
        if steps >= self._farms_from:
            return FARMLAND
        return (
            COMMERCE
            if (steps <= CENTRE and (row + column) % 2 == 0) or (row + 3 * column) % 9 == 0
            else HOUSING
        )

    def _steps(self, block: Block, x: int) -> int:
        """From the block's middle to a point in line with the centre, as the crow flies."""
        return round(float(np.hypot(block.first.x + 2.5 - x, block.first.y + 0.5 - self.streets.centre.y)))

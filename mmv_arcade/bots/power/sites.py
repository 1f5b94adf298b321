"""Choosing sites for plants and cities."""

from collections.abc import Iterable, Iterator
from itertools import islice

from mmv_arcade.bots.power.map_analysis import PlantSpec
from mmv_arcade.bots.power.model import ValleyModel
from mmv_arcade.engine.tiles import Tile
from mmv_arcade.sim.buildings.components import Site
from mmv_arcade.sim.routing.links import line_loss
from mmv_arcade.sim.rules import MILLI

DARK_CITIES_CONSIDERED = 14
SITES_FOR_EACH_TIER = 2


class SiteFinder:
    """Finds free plots. One with a stopped plant counts, since that can be scrapped, but ranks lower."""

    def __init__(self, model: ValleyModel) -> None:
        self.model, self.analysis = model, model.analysis
        self._cities = {city.at for city in model.cities}
        self._stopped = {plant.at for plant in model.plants if not plant.running}
        self._taken = self._cities | {plant.at for plant in model.plants if plant.running}
        self._hazards = {s.at for s in model.plants if s.kind.site is Site.AWAY_FROM_CITIES}
        self._dammed = {plant.dam for plant in model.plants}
        self.analysis.effort += 20 + len(self._taken)

    def suits(self, kind: PlantSpec, plot: Tile) -> bool:
        self.analysis.effort += 2
        if plot in self._taken:
            return False
        if kind.site is Site.SHORE:
            return not self._dammed.issuperset(self.analysis.waters_beside(plot))
        return kind.site is Site.ANY or self._cities.isdisjoint(plot.beside())

    def suits_a_city(self, plot: Tile) -> bool:
        self.analysis.effort += 1
        return plot not in self._taken and self._hazards.isdisjoint(plot.beside())

    def city_plots(self, plant: Tile) -> Iterator[Tile]:
        """The plots for a city near a plant, nearest first."""
        for plot in self.analysis.plots_near(plant):
            if self.suits_a_city(plot):
                yield plot

    def fresh_site(self, kind: PlantSpec) -> Tile | None:
        """A plot for a plant, with room for new cities around it."""
        best, most = None, -1
        for plot in self.analysis.shores() if kind.site is Site.SHORE else self.analysis.plots:
            if plot not in self._stopped and self.suits(kind, plot):
                room = sum(
                    tile in self.analysis.is_plot and tile not in self._taken for tile in plot.beside()
                )
                self.analysis.effort += 8
                if room > most:
                    best, most = plot, room
                if room == (3 if kind.site is Site.SHORE else 4):
                    break
        return best

    def sites(self, kind: PlantSpec, tiers: list[int], short: list[int]) -> Iterator[tuple[int, Tile]]:
        """For each tier, the plots where a new plant would help the dark cities most."""
        dark = self._dark_cities(short)
        outputs = [self.model.output(kind, tier) for tier in tiers]
        fully_grown = self.model.output(kind, self.analysis.rules.max_tier)
        prospects = []
        for plot in self._plots_by(kind, (city for city, _ in dark), fully_grown):
            lines = [
                (steps, line_loss(steps, kind.lossless), lacking)
                for city, lacking in dark
                if (steps := self.analysis.steps(city, plot)) is not None
            ]
            lines.sort(key=lambda line: line[0])  # on a tie the older city is served first, as in the game
            prospects.append((plot, lines, (plot not in self._stopped, _benefit(fully_grown, lines))))
        self.analysis.effort += len(prospects) * (3 * len(dark) + 6 * len(tiers))

        for tier, output in zip(tiers, outputs, strict=True):
            rated = [(_benefit(output, lines), promise, plot) for plot, lines, promise in prospects]
            for benefit, _, plot in sorted(rated, reverse=True)[:SITES_FOR_EACH_TIER]:
                if benefit > (0, 0):
                    yield tier, plot

    def _dark_cities(self, short: list[int]) -> list[tuple[Tile, int]]:
        dark = [(city.at, lacking) for city, lacking in zip(self.model.cities, short, strict=True) if lacking]
        # Rotate the choice as the valley grows, so that hopeless cities cannot hide the rest.
        first = len(self.model.plants) % len(dark) if len(dark) > DARK_CITIES_CONSIDERED else 0
        return (dark[first:] + dark[:first])[:DARK_CITIES_CONSIDERED]

    def _plots_by(self, kind: PlantSpec, cities: Iterable[Tile], output: int) -> list[Tile]:
        """Candidate plots near these cities. A large plant may do best between cities, so it gets more."""
        count = 2 if kind.lossless else min(8, max(2, output // MILLI))
        found: dict[Tile, None] = {}
        for city in cities:
            near = self.analysis.plots_near(city, within=None if kind.lossless else -(-output // MILLI))
            found.update(dict.fromkeys(islice((plot for plot in near if self.suits(kind, plot)), count)))
        # A lossless plant does as well anywhere, so nothing is scrapped for it while there is empty land.
        empty = [plot for plot in found if plot not in self._stopped]
        return empty if kind.lossless and empty else list(found)


def _benefit(output: int, lines: list[tuple[int, int, int]]) -> tuple[int, int]:
    """The power that would go to fully lit cities, and the share of the next city's need that is met."""
    lighting = 0
    for _, loss, lacking in lines:
        if output - loss < lacking:
            return lighting, max(0, output - loss) * MILLI // lacking
        output -= loss + lacking
        lighting += lacking
    return lighting, 0

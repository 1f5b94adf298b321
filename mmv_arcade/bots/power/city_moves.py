"""Moves that make more towns or larger ones, together with the power for them."""

from collections.abc import Iterator
from itertools import islice

from mmv_arcade.bots.power.forecast import Books, books_of
from mmv_arcade.bots.power.model import Valley
from mmv_arcade.bots.power.move import Move
from mmv_arcade.bots.power.power_moves import more_power
from mmv_arcade.bots.power.sites import Land
from mmv_arcade.sim.economy.research import ENERGY_STORAGE
from mmv_arcade.sim.routing.links import line_loss
from mmv_arcade.sim.rules import MILLI, PlantKind

MOST_TOWNS_AT_ONCE = 12
TOWNS_IN_MIND = 3


def new_towns(valley: Valley, books: Books, kind: PlantKind, top_tier: int) -> Iterator[Move]:
    if valley.atlas.rules.city.buildable:
        for move, index, spare in _power_to_spare(valley, books, kind, top_tier):
            for tier in sorted({1, top_tier}):
                yield from _towns_around(move, index, spare, tier)


def towns_without_power(valley: Valley, top_tier: int) -> Iterator[Move]:
    """For a level whose cities need none."""
    city = valley.atlas.rules.city
    if city.buildable and not city.demand:
        for plot in islice(filter(Land(valley).suits_a_town, valley.atlas.plots), 1):
            yield from (Move(valley).found_town(tier, plot) for tier in sorted({1, top_tier}))


def larger_towns(valley: Valley, books: Books, kind: PlantKind, top_tier: int) -> Iterator[Move]:
    """The smallest towns are the cheapest to enlarge, and best are those with power going spare nearby."""
    near_spare = [town for _, station, town, loss in valley.lines if books.night.spare[station] > loss]
    towns = dict.fromkeys([*near_spare, *range(len(valley.towns))])
    able = [town for town in towns if valley.towns[town].tier < top_tier and not books.night.short[town]]
    for town in sorted(able, key=lambda town: valley.towns[town].tier)[:TOWNS_IN_MIND]:
        move = Move(valley).enlarge_town(town)
        yield move
        yield from more_power(move, move.valley, books_of(move.valley), kind, top_tier)


def _power_to_spare(
    valley: Valley, books: Books, kind: PlantKind, top_tier: int
) -> Iterator[tuple[Move, int, int]]:
    """Moves that leave a station of this kind with power over: each with the station, and how much."""
    nothing, spare = Move(valley), books.day.spare
    newest_first = [index for index, station in enumerate(valley.stations) if station.kind is kind][::-1]
    for index in sorted(newest_first, key=lambda index: -spare[index])[:2]:
        if spare[index]:
            yield nothing, index, spare[index]
    for index in [index for index in newest_first if not valley.stations[index].running][:2]:
        yield nothing.start(index), index, valley.output(kind, valley.stations[index].tier)
    for index in [index for index in newest_first if valley.stations[index].tier < top_tier][:2]:
        move = nothing.upgrade(index, valley.stations[index].tier + 1)
        yield move, index, spare[index] + valley.output(kind, 1)
    if kind.storage and newest_first and nothing.can_research(ENERGY_STORAGE):
        move = nothing.research(ENERGY_STORAGE)
        yield move, newest_first[0], sum(books_of(move.valley).day.spare)
    if kind.buildable and (plot := Land(valley).fresh_site(kind)):
        for tier in sorted({1, top_tier}):
            yield nothing.build(kind, tier, plot), len(valley.stations), valley.output(kind, tier)


def _towns_around(move: Move, index: int, spare: int, tier: int) -> Iterator[Move]:
    """One new town by a station; then as many as its spare power will light."""
    atlas, station = move.valley.atlas, move.valley.stations[index]
    need = atlas.rules.city.demand * tier * MILLI
    founded = 0
    for plot in Land(move.valley).town_plots(station.at):
        spare -= need + line_loss(atlas.steps(station.at, plot) or 1, station.kind.lossless)
        # The first town may be left half lit, as no single plant need be enough for one.
        if (spare < 0 and (founded or tier > 1)) or founded == MOST_TOWNS_AT_ONCE:
            break
        move, founded = move.found_town(tier, plot), founded + 1
        if founded == 1:
            yield move
    if founded > 1:
        yield move

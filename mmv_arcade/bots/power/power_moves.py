"""Moves that bring power to the towns that stand, or that bring it more cheaply."""

from collections.abc import Iterator
from itertools import islice

from mmv_arcade.bots.power.forecast import Books, books_of
from mmv_arcade.bots.power.model import Valley
from mmv_arcade.bots.power.move import Move
from mmv_arcade.bots.power.sites import Land
from mmv_arcade.sim.economy.research import CARBON_CAPTURE, ENERGY_STORAGE
from mmv_arcade.sim.rules import PlantKind

STATIONS_IN_MIND = 3


def tiers_to_try(lowest: int, highest: int) -> list[int]:
    """All of them, unless a level has a great many."""
    return sorted(
        tier for tier in {lowest, lowest + 1, lowest + 2, highest // 2, highest} if lowest <= tier <= highest
    )


def more_power(move: Move, seen: Valley, books: Books, kind: PlantKind, top_tier: int) -> Iterator[Move]:
    """Ways to follow a move with more power of one kind, for the towns that are dark in `seen`."""
    short = (books.day if kind.daylight else books.night).short
    if not any(short):
        return
    for index in _nearest_to_the_dark(move.valley, kind, short):
        station = move.valley.stations[index]
        if not station.running:
            yield move.start(index)
        for tier in tiers_to_try(station.tier + 1, top_tier):
            yield move.upgrade(index, tier)
    if kind.buildable:
        for tier, plot in Land(seen).sites(kind, tiers_to_try(1, top_tier), short):
            yield move.build(kind, tier, plot)
    if kind.storage and move.can_research(ENERGY_STORAGE) and any(s.kind is kind for s in seen.stations):
        yield move.research(ENERGY_STORAGE)


def replacements(valley: Valley, kind: PlantKind, top_tier: int) -> Iterator[Move]:
    """Stop one of the plants that are dearest to run, and make up for it with this kind."""
    others = [index for index, station in enumerate(valley.stations) if station.kind is not kind]
    for index in _dearest_first(valley, others)[:2]:
        stopped = Move(valley).stop(index)
        yield from more_power(stopped, stopped.valley, books_of(stopped.valley), kind, top_tier)


def savings(valley: Valley, books: Books) -> Iterator[Move]:
    """Stop a plant that may not be needed, or capture carbon."""
    if any(books.night.spare) or books.net <= 0:
        costly = [i for i, s in enumerate(valley.stations) if s.kind.burn or s.kind.penalty]
        by_waste = sorted(_dearest_first(valley, costly), key=lambda index: -books.night.spare[index])
        yield from (Move(valley).stop(index) for index in by_waste[: 5 * STATIONS_IN_MIND])
    yield from islice(captures(valley, books), 1)


def captures(valley: Valley, books: Books) -> Iterator[Move]:
    """One step of carbon capture, then two, and so on: it may take several to meet a limit."""
    if books.penalty and any(station.kind.fossil for station in valley.stations):
        move = Move(valley)
        while move.valley.captured < 100 and move.can_research(CARBON_CAPTURE):
            yield (move := move.research(CARBON_CAPTURE))


def _nearest_to_the_dark(valley: Valley, kind: PlantKind, short: list[int]) -> list[int]:
    """The stations of a kind that could give more. Lossless ones reach any town through the grid."""
    highest = valley.atlas.rules.max_tier
    able = {
        index
        for index, station in enumerate(valley.stations)
        if station.kind is kind and (station.tier < highest or not station.running)
    }
    if not able:
        return []
    near = [station for _, station, town, _ in valley.lines if short[town] and station in able]
    return list(dict.fromkeys(near + sorted(able) if kind.lossless else near))[:STATIONS_IN_MIND]


def _dearest_first(valley: Valley, indexes: list[int]) -> list[int]:
    """Those that are running, by what a unit of their power costs a day; the smallest first on a tie."""

    def thrift(index: int) -> tuple[float, int]:
        _, kind, tier, _, _ = valley.stations[index]
        daily = kind.penalty + kind.burn * valley.atlas.fuel_prices[kind.id]
        return -daily / max(1, kind.output), kind.output * tier

    return sorted((index for index in indexes if valley.stations[index].running), key=thrift)

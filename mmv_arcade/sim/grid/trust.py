"""Each city's trust, its growth, and the countdown that loses the game."""

from dataclasses import dataclass
from typing import Any

import esper
import numpy as np

from mmv_arcade.engine.clock import TICKS_PER_DAY, Clock
from mmv_arcade.engine.events import Event
from mmv_arcade.engine.feature import Feature
from mmv_arcade.engine.fields import Amount, Total
from mmv_arcade.engine.world import World
from mmv_arcade.sim.events import EventName
from mmv_arcade.sim.glassbox.rule_context import global_amount
from mmv_arcade.sim.grid.components import MAX_MW, GridCity, Profile
from mmv_arcade.sim.grid.hour import Hour
from mmv_arcade.sim.grid.hourly import GridTotals
from mmv_arcade.sim.grid.loans import is_past_debt_limit
from mmv_arcade.sim.grid.model import GridModel, ModelCache, grid_model
from mmv_arcade.sim.grid.perks import perk_percent
from mmv_arcade.sim.grid.summary import GridLog
from mmv_arcade.sim.rules import MILLI, Rules
from mmv_arcade.sim.scenario.goal import Outcome
from mmv_arcade.sim.scenario.level_events import LevelEvents
from mmv_arcade.sim.weather.calendar import HOURS_PER_DAY, TICKS_PER_HOUR, current_hour

# Trust is in per mille.
ANY_DARK_HOUR, WHOLE_DARK_HOUR = 5, 15  # what it costs; the second in proportion to what was lacking
GOOD_DAY = 30
TRUSTING, WARY = 600, 300  # from the first a city grows, and below the second it shrinks
DESERTED = "deserted"  # the global by which a town's scripts say that it has emptied
SMALLEST = MILLI  # it shrinks no further


@dataclass
class Standing:
    """How near the player is to losing."""

    trust: Amount = 1000  # the mean of the cities that count on being served
    lit_hours: Amount = 0  # in a row, in which none of those was dark
    hours_left: Amount | None = None  # of the countdown, while it runs
    final_score: Total | None = None  # thousandths of a MWh served, once the game is lost


def dangers(world: World) -> list[str]:
    """What keeps the countdown running: any of "trust", "debt" and, in a town, "empty"."""
    standing = world.resource(Standing)
    distrusted = (
        standing.trust < world.resource(Rules).least_trust * 10 and standing.lit_hours < HOURS_PER_DAY
    )
    return (
        ["trust"] * distrusted
        + ["debt"] * is_past_debt_limit(world)
        + ["empty"] * bool(global_amount(world, DESERTED))
    )


def overdue_cities(world: World) -> int:
    """How many count on being served, and have no line."""
    model = grid_model(world)
    return int(np.count_nonzero(model.counted(current_hour(world)) & ~model.connected))


def trust_out_of_reach(world: World) -> int | None:
    """The goal's percent of trust, if it would be missed even with every city lit until the deadline."""
    outcome, model = world.resource(Outcome), grid_model(world)
    if not (goal := outcome.goal) or not goal.deadline_days or outcome.lost or outcome.won_at is not None:
        return None
    if (
        world.resource(Rules).town_days
        or not model.counted(current_hour(world)).all()
        or any(event.cities or event.goal or event.outcome for event in world.resource(LevelEvents).to_come)
    ):
        return None  # a new city could raise the mean, and an event could change the goal
    trusts = [trust.per_mille for trust in model.cities.trusts]
    dawns = max(goal.deadline_days - goal.hold_days - world.resource(Clock).tick // TICKS_PER_DAY, 0)
    most = sum(trusts) // len(trusts) + GOOD_DAY * dawns if trusts else 1000
    return next(
        (own.target for own in goal.conditions if own.name == "trust" and own.target * 10 > most), None
    )


def score(world: World) -> int:
    """The MWh served until the game was lost."""
    final = world.resource(Standing).final_score
    return (world.resource(GridTotals).served if final is None else final) // MILLI


class UpdateTrust(esper.Processor):
    def process(self, world: World) -> None:
        tick = world.resource(Clock).tick
        if tick % TICKS_PER_HOUR == 1 and (hour := world.resource(GridLog).latest):
            _judge_hour(world, grid_model(world), hour)
            _count_down(world)
        elif tick % TICKS_PER_DAY == 0:
            _judge_day(world, tick // TICKS_PER_HOUR)


def _judge_hour(world: World, model: GridModel, hour: Hour) -> None:
    standing, counted, total, is_dark = world.resource(Standing), 0, 0, False
    columns = model.connected.tolist(), hour.cities.demand.tolist(), hour.cities.served.tolist()
    for city, is_connected, demand, served in zip(model.cities.rows, *columns, strict=True):
        load, trust = city.load, city.trust
        if load.line_by > hour.number:
            if not is_connected:
                continue
            load.line_by = hour.number  # from its first line on, it counts on the player
            world.resource(ModelCache).cities_changed = True
        if served < demand:
            cost = ANY_DARK_HOUR + WHOLE_DARK_HOUR * (demand - served) // demand
            trust.per_mille = max(trust.per_mille - cost * perk_percent(world, "trust") // 100, 0)
            trust.dark_today = is_dark = True
        counted, total = counted + 1, total + trust.per_mille
    standing.lit_hours = 0 if is_dark else standing.lit_hours + 1
    standing.trust = total // counted if counted else 1000


def _judge_day(world: World, hour: int) -> None:
    growth = world.resource(Rules).growth
    for city in world.query(GridCity):
        load, trust = city.load, city.trust
        if load.line_by < hour and not trust.dark_today:
            trust.per_mille = min(trust.per_mille + GOOD_DAY, 1000)
        trust.dark_today = False
        if load.line_by < hour and load.price is None and load.profile is not Profile.FLAT:
            if trust.per_mille >= TRUSTING:
                load.mean = min(load.mean * (1000 + growth) // 1000, MAX_MW * MILLI)
            elif trust.per_mille < WARY:
                load.mean = max(load.mean * (1000 - growth) // 1000, min(load.mean, SMALLEST))
    world.resource(ModelCache).cities_changed = True


def _count_down(world: World) -> None:
    standing, outcome, hours = (
        world.resource(Standing),
        world.resource(Outcome),
        world.resource(Rules).countdown_hours,
    )
    if outcome.lost or outcome.won_at is not None or not (hours and dangers(world)):
        standing.hours_left = 0 if outcome.lost and standing.hours_left == 0 else None
    elif standing.hours_left is None:
        standing.hours_left = hours
        world.emit(Event(EventName.COUNTDOWN))
    else:
        standing.hours_left = max(standing.hours_left - 1, 0)
        if not standing.hours_left:
            outcome.lost = True
            world.emit(Event(EventName.LOST))
    if outcome.lost and standing.final_score is None:
        standing.final_score = world.resource(GridTotals).served


def _report(world: World) -> dict[str, Any]:
    standing = world.resource(Standing)
    countdown = standing.hours_left and {"hours_left": standing.hours_left, "causes": dangers(world)}
    return {"trust": standing.trust / 10, "countdown": countdown or None, "score": score(world)}


TRUST = Feature(
    create=lambda world, _: world.set_resources(Standing()),
    systems=(UpdateTrust(),),
    measures={"trust": lambda world: world.resource(Standing).trust // 10},
    resources={"standing": Standing},
    report=_report,
)

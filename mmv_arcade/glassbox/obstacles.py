"""What stands in the way of a rule for one unit or tile, as things are now."""

from typing import NamedTuple

import numpy as np

from mmv_arcade.glassbox.reading import Reader, Targets
from mmv_arcade.glassbox.script import TESTS, Line, Rule
from mmv_arcade.glassbox.sinks import Sinks


class Obstacle(NamedTuple):
    text: str  # the line, as written
    place: str
    why: str


def obstacle(reader: Reader, rule: Rule, target: Targets) -> Obstacle | None:
    """The first line that would block it."""
    for line in rule.lines:
        if why := _blocks(reader, rule, line, target):
            return Obstacle(line.text, line.place, why)
    if (errand := rule.errand) and target.units is not None:
        sinks, unit = Sinks(reader.world, errand, reader.meter), int(target.units[0])
        network, load = reader.script.spelt(errand.network), reader.script.spelt(errand.resource)
        if not (doors := sinks.frontage.doors[unit]):
            return Obstacle(errand.text, errand.place, f"there is no {network} beside it")
        if sum(booking.loads for booking in sinks.book(doors, rule.least, unit)) < rule.least:
            places = " or ".join(map(reader.script.spelt, errand.destinations))
            return Obstacle(
                errand.text,
                errand.place,
                f"no {places} along its {network} has room for {errand.load:,} {load}",
            )
    return None


def _blocks(reader: Reader, rule: Rule, line: Line, target: Targets) -> str | None:
    held = int(np.max(reader.held(line.scope, line.resource, target)))
    if line.verb in TESTS:
        if TESTS[line.verb](held, line.amount):
            return None
        gap = abs(held - line.amount) + (line.verb in ("greater", "less"))
        too_low = line.verb in ("atleast", "greater") or (line.verb == "is" and held < line.amount)
        return f"it is {held:,}, which is {gap:,} too {'low' if too_low else 'high'}"
    change = rule.changes[line.scope, line.resource]
    if line.verb == "in":
        needed = change.taken + max(-change.net, 0) * (rule.least - 1)
        return (
            f"there is {held:,}, which is {needed - held:,} short" if rule.least and held < needed else None
        )
    room, wanted = (
        max(int(np.max(reader.room(line.scope, line.resource, target))), 0),
        change.net * rule.least,
    )
    return f"there is room for {room:,}, which is {wanted - room:,} short" if room < wanted else None

"""Reading a level's tutorial steps and medal times."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise

from mmv_arcade.content.level_scripts import conditions
from mmv_arcade.content.level_tables import ConditionsTable
from mmv_arcade.content.story_schema import MedalsTable, StepEntry, UntilTable
from mmv_arcade.engine.clock import TICKS_PER_DAY
from mmv_arcade.engine.tiles import Ground
from mmv_arcade.formats.schema import tile
from mmv_arcade.formats.toml_file import TomlFile
from mmv_arcade.sim.level import TutorialStep
from mmv_arcade.sim.medals import Medal
from mmv_arcade.sim.rules import Rules

COUNTS = UntilTable.model_fields.keys() - ConditionsTable.model_fields.keys() - {"open", "speed"}


def steps(
    file: TomlFile, entries: Sequence[StepEntry], rules: Rules, ground: Ground
) -> Iterator[TutorialStep]:
    for index, entry in enumerate(entries):
        path, until = ("step", index), entry.until
        if entry.at and ground.at(tile(entry.at)) is None:
            file.error(
                (*path, "at"), f"{entry.at} is off the map, which is {ground.width} by {ground.height}"
            )
        if not (until and until.given()) and index < len(entries) - 1:
            file.error((*path, "text"), "this step has no until, so the steps after it would never show")
        yield TutorialStep(
            " ".join(entry.text.split()),
            tile(entry.at) if entry.at else None,
            tuple(entry.buttons),
            tuple(conditions(file, (*path, "until"), until, rules.script)) if until else (),
            {name: count for name, count in until.given().items() if name in COUNTS} if until else {},
            until.open if until else None,
            until.speed if until else None,
            entry.pause,
        )


def medals(file: TomlFile, table: MedalsTable) -> dict[Medal, int]:
    """Each medal's time in ticks. Days are read as decimals, since 0.1 is not exact as a float."""
    times = {
        Medal[key.upper()]: int(Fraction(str(days)) * TICKS_PER_DAY) for key, days in table.given().items()
    }
    for better, worse in pairwise(times):
        if times[worse] < times[better]:
            file.error(
                ("medals", worse.lower()), f"{worse.lower()} must allow at least as long as {better.lower()}"
            )
    return times

"""Have the planner make the town levels' replays and the showcase city again.

python -m tools.town [ID ...]

An ID is a level's, or `metropolis` for the city.
"""

import click

from mmv_arcade.content.levels import load_level
from mmv_arcade.content.shipped import find_level
from mmv_arcade.content.town_sandbox import TownSandbox
from mmv_arcade.engine.clock import TICKS_PER_DAY
from mmv_arcade.engine.tiles import Tile
from mmv_arcade.formats.paths import LEVELS
from mmv_arcade.saves.recordings import Save, pack_replay, pack_save
from mmv_arcade.sim.medals import Medal, best_medal
from mmv_arcade.sim.power_mode import start
from mmv_arcade.sim.scenario.goal import Outcome
from tools.town.planner import RUSH, Plan, Planner
from tools.town.plans import PLANS

FOLDER, SHOWCASE = LEVELS / "town", "metropolis"
MOST_DAYS = 250


def record_gold(level_id: str) -> None:
    level = load_level(find_level(level_id))
    Planner(session := start(level), PLANS[level_id]).play(MOST_DAYS)
    won_at = session.world.resource(Outcome).won_at
    if not won_at or best_medal(won_at, level.medals) is not Medal.GOLD:
        raise click.ClickException(f"the planner does not take gold in {level_id}")
    (FOLDER / f"{level_id}.replay").write_bytes(pack_replay(session))
    click.echo(f"{level_id:20}{won_at / TICKS_PER_DAY:.1f} days")


def grow_showcase() -> None:
    """It is saved in a morning rush."""
    session = start(TownSandbox.of("1", "chicago").level)
    planner = Planner(session, Plan(Tile(56, 41), farms_from=41))
    planner.play(
        MOST_DAYS,
        until=lambda: (
            session.tick % TICKS_PER_DAY == RUSH - 10 and planner.mayor.figure("Population") > 50_500
        ),
    )
    (FOLDER / f"{SHOWCASE}.save").write_bytes(pack_save(Save(session), "Metropolis"))
    click.echo(
        f"{SHOWCASE:20}{planner.mayor.figure('Population'):,} people on day {session.tick // TICKS_PER_DAY}"
    )


@click.command()
@click.argument("ids", nargs=-1, metavar="[ID]...", type=click.Choice([*PLANS, SHOWCASE]))
def main(ids: tuple[str, ...]) -> None:
    for level_id in ids or (*PLANS, SHOWCASE):
        if level_id == SHOWCASE:
            grow_showcase()
        else:
            record_gold(level_id)


if __name__ == "__main__":
    main()

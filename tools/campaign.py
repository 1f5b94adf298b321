"""Have the bot play the campaign, and keep each win as that level's replay. Run it after changing a level.

python -m tools.campaign [ID ...]

An ID is a level's, or a chapter's: `campaign` for the first, and `grid-campaign` for the second.
"""

import sys

import click

from mmv_arcade.bots import grid, power
from mmv_arcade.content.levels import load_level
from mmv_arcade.content.packs.manifest import ListedLevel
from mmv_arcade.engine.clock import TICKS_PER_DAY
from mmv_arcade.profile.progress import campaign
from mmv_arcade.saves.recordings import pack_replay
from mmv_arcade.sim.medals import Medal, best_medal
from mmv_arcade.sim.power_mode import start
from mmv_arcade.sim.scenario.goal import Outcome

CHAPTERS = list(dict.fromkeys(shipped.group for shipped in campaign()))
LEVEL_IDS = [shipped.id for shipped in campaign()]


def record_gold(shipped: ListedLevel) -> bool:
    """Record the bot's win, and return whether it took gold. If not, the old replay is kept."""
    level = load_level(shipped.path)
    session = grid.solve(start(level)) if level.rules.live_grid else power.solve(start(level)).session
    won_at = session.world.resource(Outcome).won_at
    medal = best_medal(won_at, level.medals) if won_at else None
    result = f"{won_at / TICKS_PER_DAY:4.1f} days, {medal or 'no medal'}" if won_at else "no win"
    click.echo(f"{shipped.id:20}{result}")
    if medal is Medal.GOLD:
        shipped.path.with_name(f"{shipped.id}.replay").write_bytes(pack_replay(session))
    return medal is Medal.GOLD


@click.command()
@click.argument("ids", nargs=-1, metavar="[ID]...", type=click.Choice([*CHAPTERS, *LEVEL_IDS]))
def main(ids: tuple[str, ...]) -> None:
    """Record the given levels and chapters, or all. Exits 1 if the bot misses a gold."""
    golds = [
        record_gold(shipped) for shipped in campaign() if not ids or {shipped.id, shipped.group} & {*ids}
    ]
    sys.exit(0 if all(golds) else 1)


if __name__ == "__main__":
    main()

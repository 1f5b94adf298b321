"""Have the bot play the campaign, and keep each win as that level's replay. Run it after changing a level.

python -m tools.campaign [ID ...]
"""

import sys

import click

from mmv_arcade.bots.power import solve
from mmv_arcade.content.levels import load_level
from mmv_arcade.content.shipped import ShippedLevel
from mmv_arcade.engine.clock import TICKS_PER_DAY
from mmv_arcade.profile.progress import campaign
from mmv_arcade.saves.recordings import pack_replay
from mmv_arcade.sim.medals import Medal, best_medal
from mmv_arcade.sim.power_mode import start


def record_gold(shipped: ShippedLevel) -> bool:
    """Record the bot's win, and return whether it took gold. If not, the old replay is kept."""
    level = load_level(shipped.path)
    session, _, won_at = solve(start(level))
    medal = best_medal(won_at, level.medals) if won_at else None
    result = f"{won_at / TICKS_PER_DAY:4.1f} days, {medal or 'no medal'}" if won_at else "no win"
    click.echo(f"{shipped.id:20}{result}")
    if medal is Medal.GOLD:
        shipped.path.with_name(f"{shipped.id}.replay").write_bytes(pack_replay(session))
    return medal is Medal.GOLD


@click.command()
@click.argument("ids", nargs=-1, metavar="[ID]...", type=click.Choice([shipped.id for shipped in campaign()]))
def main(ids: tuple[str, ...]) -> None:
    """Record the given levels, or all. Exits 1 if the bot misses a gold."""
    golds = [record_gold(shipped) for shipped in campaign() if shipped.id in ids or not ids]
    sys.exit(0 if all(golds) else 1)


if __name__ == "__main__":
    main()

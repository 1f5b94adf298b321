"""Make the Living Valley's replays, its sandbox and its big town again.

python -m tools.valley
"""

from itertools import islice

from mmv_arcade.content.levels import load_level
from mmv_arcade.engine.clock import TICKS_PER_DAY
from mmv_arcade.engine.session import Session
from mmv_arcade.formats.paths import LEVELS
from mmv_arcade.saves.recordings import Save, pack_replay, pack_save
from mmv_arcade.sim.power_mode import start
from mmv_arcade.sim.scenario.goal import Outcome
from tools.valley import big_town, sandbox
from tools.valley.plans import PLANS
from tools.valley.scripted_player import play_plan

FOLDER = LEVELS / "valley"
MAX_DAYS = 50  # ten minutes


def won(level_id: str) -> Session:
    (path,) = FOLDER.glob(f"*-{level_id}.toml")
    for session in islice(play_plan(start(load_level(path)), PLANS[level_id]), MAX_DAYS * TICKS_PER_DAY):
        if session.world.resource(Outcome).won_at is not None:
            return session
    raise SystemExit(f"the plan for {level_id} does not win it in {MAX_DAYS} days")


def main() -> None:
    for level_id in PLANS:
        session = won(level_id)
        (FOLDER / f"{level_id}.replay").write_bytes(pack_replay(session))
        print(f"{level_id}: won after {session.tick / TICKS_PER_DAY:.1f} days")
    (FOLDER / "4-sandbox.toml").write_bytes(sandbox.level_text().encode())
    size = (FOLDER / "big-town.save").write_bytes(pack_save(Save(big_town.grown()), "Big Town"))
    print(f"big-town.save: {size:,} bytes")


if __name__ == "__main__":
    main()

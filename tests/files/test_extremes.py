"""At the limits of a level's numbers, whatever the game writes it can read."""

import contextlib
import random

import pytest

from mmv_arcade.challenge.verification import verify_replay
from mmv_arcade.engine.bins import AmountOverflow
from mmv_arcade.engine.tiles import Tile
from mmv_arcade.runtime.live_game import LiveGame
from mmv_arcade.saves.archive import Archive
from mmv_arcade.saves.recordings import Save, pack_save, read_save
from mmv_arcade.sim.buildings.orders import Build, Upgrade
from mmv_arcade.sim.economy.bulk_orders import auto_buy_all, fuel_all
from mmv_arcade.sim.economy.donations import Donate
from mmv_arcade.sim.economy.research import Research
from mmv_arcade.sim.preview import preview
from mmv_arcade.sim.treasury import money
from tests.making import city, game, plant

KEYS = [
    *(f"city.{key}" for key in ("cost", "demand", "income")),
    *(f"plant.{kind}.{key}" for kind in ("coal", "wind") for key in ("cost", "output", "penalty")),
    *("plant.coal.burn", "fuel.coal.price", "tank_days", "tech.energy_storage.cost"),
]
SCRIPTS = ["", *(f"globalRule g\napplyCount 1 1000000000\nMoney {way} 1000000\nend" for way in ("in", "out"))]


@pytest.mark.parametrize("seed", range(40))
def test_a_game_at_the_limits_saves_opens_and_verifies(seed):
    luck = random.Random(seed)
    rules = "\n".join(f"{key} = {luck.choice((0, 1, 10**9, 10**9))}" for key in luck.sample(KEYS, 8))
    tier = luck.choice((1, 100))
    buildings = city(0, tier=tier), plant("wind", 1, tier=tier), plant("coal", 0, 1, tier)
    parts = *buildings, f"[start]\nmoney = {10**9}\n[rules]\nmax_tier = 100\n{rules}"
    live = LiveGame(Save(game("..... .....", *parts, ticks=0, script=luck.choice(SCRIPTS))))
    live.speed = 8
    for _ in range(12):
        build = Build(luck.choice(("city", "coal")), Tile(luck.randrange(5), luck.randrange(2)))
        preview(live.session, build, live.lookahead)
        gift = Donate(max(1, money(live.shown_world)))
        orders = [build], [Upgrade(Tile(0, 0))], [Research("energy_storage")], [gift]
        live.order(luck.choice((*orders, fuel_all(live.world), auto_buy_all(live.world, True))), "")
        with contextlib.suppress(AmountOverflow):
            live.advance(0.25)

    data = pack_save(Save(live.session, live.history.samples))
    assert read_save(Archive("save", data)).session.hash() == live.session.hash()
    assert verify_replay(Archive("save", data)).session.hash() == live.session.hash()

import os
import random
import subprocess
import sys
from pathlib import Path

import pytest

from mmv_arcade.core.grid import Tile
from mmv_arcade.game.history import MOST_SAMPLES, History
from mmv_arcade.game.playback import play_orders
from mmv_arcade.game.power_mode import start
from mmv_arcade.power.orders import AutoBuy, BuyFuel, Donate, Research, Scrap, Switch
from tests.making import city, game, plant, random_game

HASHES = """
from tests.game.test_session import played
print([played(seed).hash() for seed in range(6)])
"""


def played(seed, ticks=500):
    level, orders = random_game(seed)
    session = start(level)
    play_orders(session, orders, ticks)
    return session


@pytest.mark.parametrize("hash_seed", ["0", "1", "4242"])
def test_the_same_orders_give_the_same_hash_under_any_hash_seed(hash_seed):
    environment, root = {**os.environ, "PYTHONHASHSEED": hash_seed}, Path(__file__).parents[2]
    elsewhere = subprocess.check_output([sys.executable, "-c", HASHES], env=environment, cwd=root, text=True)
    assert elsewhere.strip() == str([played(seed).hash() for seed in range(6)])


def test_the_hash_of_a_known_game_never_changes():
    session = game(
        "~... ....", plant("hydro", 1), plant("gas", 3, gas=1, oil=2), city(2), city(3, 1), ticks=300
    )
    assert session.hash() == "b917ee07963149decff9c4dc0efd2152491ae0541273a7d04be51919cf30be12"


@pytest.mark.parametrize("seed", range(15))
def test_a_fork_goes_on_as_the_original_would_and_leaves_it_alone(seed):
    cut, (_, orders) = random.Random(seed).randrange(500), random_game(seed)
    original = played(seed, cut)
    before, twin = original.hash(), original.fork()
    play_orders(twin, orders, 500 - cut)
    assert original.hash() == before
    play_orders(original, orders, 500 - cut)
    assert twin.hash() == original.hash() == played(seed).hash()


def test_every_order_shows_in_the_hash():
    at, hashes = Tile(0, 0), set()
    orders = [
        Switch(at, False),
        AutoBuy(at, True),
        Scrap(at),
        BuyFuel(at, "gas"),
        Donate(20),
        Research("energy_storage"),
    ]
    for order in orders:
        session = game(".", plant("gas", 0))
        hashes.add(session.hash())
        session.obey(order)
        hashes.add(session.hash())
    assert len(hashes) == len(orders) + 1


def test_ticks_announce_what_changed():
    session = game("...", plant("coal", 1, tier=2, coal=1), city(0), city(2), ticks=0)
    events = [(tick, event.name, event.at) for tick in range(200) for event in session.step()]
    assert events == [
        (0, "lit", (0, 0)),
        (0, "lit", (2, 0)),
        (0, "level_up", None),
        (120, "ran_dry", (1, 0)),
        (120, "blackout", (0, 0)),
        (120, "blackout", (2, 0)),
    ]


def test_history_stays_small_and_spans_the_whole_game():
    session, history = game("..", plant("wind", 0), city(1), ticks=0), History()
    for _ in range(9000):
        session.step()
        history.note(session.world)
    assert MOST_SAMPLES // 2 <= len(history.samples) <= MOST_SAMPLES
    assert (history.samples[0].tick, history.samples[-1].tick) == (1, 8961)
    assert all(sample.money == 10000 + sample.tick * 100 // 240 for sample in history.samples)

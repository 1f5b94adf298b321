from mmv_arcade.engine.tiles import Tile
from mmv_arcade.sim.buildings.orders import Scrap, Switch
from mmv_arcade.sim.economy.donations import Donate
from mmv_arcade.sim.economy.fuel import AutoBuy, BuyFuel
from mmv_arcade.sim.economy.research import Research
from mmv_arcade.sim.history import MAX_SAMPLES, History
from tests.making import city, game, plant


def test_the_hash_of_a_known_game_never_changes():
    session = game(
        "~... ....", plant("hydro", 1), plant("gas", 3, gas=1, oil=2), city(2), city(3, 1), ticks=300
    )
    assert session.hash() == "b917ee07963149decff9c4dc0efd2152491ae0541273a7d04be51919cf30be12"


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
        session.execute(order)
        hashes.add(session.hash())
    assert len(hashes) == len(orders) + 1


def test_ticks_announce_what_changed():
    session = game("...", plant("coal", 1, tier=2, coal=1), city(0), city(2), ticks=0)
    events = [(tick, event.name, event.at) for tick in range(200) for event in session.step()]
    assert events == [
        (0, "lit", (0, 0)),
        (0, "lit", (2, 0)),
        (0, "rank_up", None),
        (120, "ran_dry", (1, 0)),
        (120, "blackout", (0, 0)),
        (120, "blackout", (2, 0)),
    ]


def test_history_stays_small_and_spans_the_whole_game():
    session, history = game("..", plant("wind", 0), city(1), ticks=0), History()
    for _ in range(9000):
        session.step()
        history.sample(session.world)
    assert MAX_SAMPLES // 2 <= len(history.samples) <= MAX_SAMPLES
    assert (history.samples[0].tick, history.samples[-1].tick) == (1, 8961)
    assert all(sample.money == 10000 + sample.tick * 100 // 240 for sample in history.samples)

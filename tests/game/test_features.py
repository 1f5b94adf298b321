"""Each feature owns its state: nothing is left out of a save or the hash, or shared between forks."""

import dataclasses
from enum import Enum

import numpy as np
import pytest

from mmv_arcade.engine import session as session_module
from mmv_arcade.engine.feature import Features
from mmv_arcade.engine.fields import SAVED, Role, fields_of, values_of
from mmv_arcade.engine.orders import MalformedOrder
from mmv_arcade.engine.playback import play_orders
from mmv_arcade.engine.recording import verify
from mmv_arcade.engine.session import SimulationVersion
from mmv_arcade.engine.tiles import Tile
from mmv_arcade.saves.archive import Archive
from mmv_arcade.saves.header import read_header
from mmv_arcade.saves.recordings import Save, pack_replay, pack_save, read_replay, read_save
from mmv_arcade.sim.board.orders import Roll
from mmv_arcade.sim.buildings.orders import Build, Switch
from mmv_arcade.sim.economy.donations import Donate
from mmv_arcade.sim.economy.fuel import BuyFuel
from mmv_arcade.sim.glassbox.layers import Layers
from mmv_arcade.sim.glassbox.networks import Network
from mmv_arcade.sim.glassbox.traffic.tables import RoadGraph
from mmv_arcade.sim.glassbox.unit_table import UnitTable
from tests.making import SCRIPTED_GAMES, game, plant


@pytest.fixture(params=SCRIPTED_GAMES)
def session(request):
    session, orders, length = SCRIPTED_GAMES[request.param](1)
    play_orders(session, orders, length - 3)
    return session


def everything(world):
    kinds = [column.kind for column in world.all_components()]
    return [*world.all_resources(), *(part for kind in kinds for part in world.components(kind).values())]


def undeclared(world):
    declared = {Features, SimulationVersion}
    for feature in world.resource(Features):
        declared |= {*feature.resources.values(), *feature.components.values(), *feature.derived}
        declared |= {kind for record in feature.records.values() for kind in record.covers}
    return {type(part) for part in everything(world)} - declared


def saved_by_field(world):
    kinds = {k for f in world.resource(Features) for k in (*f.resources.values(), *f.components.values())}
    return sorted((part for part in everything(world) if type(part) in kinds), key=lambda p: type(p).__name__)


def mutable_parts(value, found):
    """By id. What is frozen belongs to the level."""
    frozen = getattr(getattr(value, "__dataclass_params__", None), "frozen", False)
    if (
        frozen
        or id(value) in found
        or isinstance(value, int | str | Enum | frozenset | Network | RoadGraph | None)
    ):
        return found
    if isinstance(value, np.ndarray) and not value.flags.writeable:
        return found
    if not isinstance(value, tuple):
        found[id(value)] = value
    if isinstance(value, dict):
        inside = value.values()
    elif isinstance(value, list | tuple | set):
        inside = value
    elif isinstance(value, Layers):  # its masks are replaced, never changed
        inside = value.maps, value.networks
    elif dataclasses.is_dataclass(value):
        inside = values_of(value).values()
    else:  # a unit table's cached columns are never changed either
        own = getattr(value, "__dict__", {})
        inside = [part for name, part in own.items() if (type(value), name) != (UnitTable, "_cached")]
    for part in inside:
        mutable_parts(part, found)
    return found


def shared(world, fork):
    own, forked = (mutable_parts(tuple(everything(one)), {}) for one in (world, fork))
    return [own[key] for key in own.keys() & forked.keys()]


def test_every_component_and_resource_is_saved_or_declared_derived(session):
    assert not undeclared(session.world)


def test_a_fork_shares_nothing_that_can_change(session):
    assert not shared(session.world, session.world.fork())


def test_those_two_tests_notice_a_careless_component():
    @dataclasses.dataclass
    class Careless:
        log: list[int]

        def __copy__(self):
            return Careless(self.log)

    world = game("..").world
    world.spawn(Careless([1]))
    assert undeclared(world) == {Careless} and shared(world, world.fork()) == [[1]]


def test_a_loaded_game_has_every_saved_field(session):
    loaded = read_save(Archive("save", pack_save(Save(session)))).session
    before, after = ([values_of(part, *SAVED) for part in saved_by_field(s.world)] for s in (session, loaded))
    assert before == after


def test_every_field_of_state_is_in_the_hash(session):
    before = session.hash()
    for part in {type(part): part for part in saved_by_field(session.world)}.values():
        for name in fields_of(type(part), Role.STATE):
            value = getattr(part, name)
            setattr(part, name, (*value, 1) if isinstance(value, tuple) else int(not value))
            assert session.hash() != before, f"{type(part).__name__}.{name}"
            setattr(part, name, value)


@pytest.mark.parametrize(
    "order",
    [
        Donate(-100),
        Donate(True),
        BuyFuel(Tile(0, 0), "coal", 0),
        BuyFuel(Tile(0, 0), "peat"),
        Build("castle", Tile(1, 0)),
        Build("wind", Tile(1, 0), 0),
        Build("wind", Tile(1.0, 0)),
        Switch(Tile(0, 0), "no"),
        Roll(1),
    ],
)
def test_an_order_outside_its_own_bounds_is_never_carried_out(order):
    session = game("..", plant("coal", 0))
    before = session.hash()
    with pytest.raises(MalformedOrder):
        session.execute(order)
    assert session.hash() == before and not session.orders


def test_a_game_keeps_its_simulation_version_when_the_game_has_a_newer(session, monkeypatch):
    old = pack_save(Save(session))
    monkeypatch.setattr(session_module, "SIMULATION", session.simulation + 1)
    loaded = read_save(Archive("save", old)).session
    replayed = verify(read_replay(Archive("replay", pack_replay(loaded))).recording)
    for one in (loaded, loaded.fork(), replayed):
        assert one.world.resource(SimulationVersion).number == session.simulation
        assert read_header(Archive("save", pack_save(Save(one)))).simulation == session.simulation
    assert game("..").simulation == session.simulation + 1

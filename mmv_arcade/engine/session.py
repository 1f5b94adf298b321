"""A game in progress, of any mode: orders go in, ticks run, events come out."""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, Protocol

from mmv_arcade.engine.digest import digest
from mmv_arcade.engine.events import Event
from mmv_arcade.engine.feature import Feature, Features
from mmv_arcade.engine.gc_pause import gc_paused
from mmv_arcade.engine.orders import MalformedOrder, Order, Refusal, validate
from mmv_arcade.engine.world import World

# Raise this when the same orders would end another way. Keep the old way for games whose
# `SimulationVersion` resource has the old number.
SIMULATION = 1


class SimulationVersion(NamedTuple):
    """The resource that holds the simulation version that a game began under. It never changes."""

    number: int


class Setup(Protocol):
    """What a game starts from: a level, or a match of the board game."""

    @property
    def name(self) -> str: ...

    @property
    def text(self) -> str:
        """Its file, as written."""


class Mode(NamedTuple):
    name: str
    features: Callable[[Any], Iterable[Feature]]  # those that a set-up uses
    checkpoint_ticks: int

    def empty_world(self, setup: Setup, simulation: int | None = None) -> World:
        """A world with its resources, but without the state that a save restores."""
        features = Features(tuple(self.features(setup)))
        world = World(system for feature in features for system in feature.systems)
        world.set_resources(features, SimulationVersion(simulation or SIMULATION))
        for feature in features:
            if feature.create:
                feature.create(world, setup)
        return world

    def create_world(self, setup: Setup, simulation: int | None = None) -> World:
        world = self.empty_world(setup, simulation)
        for feature in world.resource(Features):
            if feature.populate:
                feature.populate(world, setup)
        world.take_events()
        return world


class StampedOrder(NamedTuple):
    tick: int
    order: Order
    line: int = 0  # of the file that it came from


class Session:
    """A world with its history: each order that was executed, and a hash at each checkpoint."""

    def __init__(self, mode: Mode, setup: Setup, world: World | None = None) -> None:
        self.mode, self.setup = mode, setup
        self.world = world or mode.create_world(setup)
        self.tick = 0  # how many are done
        self.orders: list[StampedOrder] = []
        self.checkpoints: list[str] = []
        self.interrupted = False  # true only in the middle of a change, or after an error there
        self.restore_point: Session | None = None  # a recent fork, to play on from after such an error

    @property
    def simulation(self) -> int:
        return self.world.resource(SimulationVersion).number

    def check(self, order: Order) -> int | Refusal:
        """An order's price, or why it is refused. Raises MalformedOrder."""
        if type(order) not in self.world.resource(Features).orders:
            raise MalformedOrder(f"{order.verb} is not an order of this game")
        validate(order, self.setup)
        return order.check(self.world)

    def execute(self, order: Order) -> list[Event] | Refusal:
        """Carry an order out now, before the next tick. A refused one changes nothing."""
        if isinstance(verdict := self.check(order), Refusal):
            return verdict
        self.interrupted = True
        with World.lock:  # forks share some caches
            order.apply(self.world)
        self.orders.append(StampedOrder(self.tick, order))
        self.interrupted = False
        return self.world.take_events()

    def step(self) -> list[Event]:
        """Run one tick."""
        self.interrupted = True
        self.world.process()
        if (self.tick + 1) % self.mode.checkpoint_ticks == 0:
            self.checkpoints.append(self.hash())
        self.tick, self.interrupted = self.tick + 1, False
        return self.world.take_events()

    def fork(self) -> Session:
        """An independent copy of the game."""
        fork = copy.copy(self)
        fork.world, fork.orders, fork.checkpoints = self.world.fork(), [*self.orders], [*self.checkpoints]
        fork.restore_point = None
        return fork

    def set_restore_point(self) -> None:
        self.restore_point = self.fork()

    @gc_paused()
    def hash(self) -> str:
        state: dict[str, Any] = {}
        for feature in self.world.resource(Features):
            state |= feature.state_to_hash(self.world)
        return digest(state)

    def report(self) -> dict[str, Any]:
        """The game's report. Its keys are public: add, but never rename or drop."""
        report: dict[str, Any] = {}
        for feature in self.world.resource(Features):
            report |= feature.report(self.world) if feature.report else {}
        return report | {"hash": self.hash()}

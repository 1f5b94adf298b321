"""The live grid's own orders."""

from dataclasses import dataclass
from typing import Annotated, ClassVar

from mmv_arcade.engine.events import Event
from mmv_arcade.engine.orders import From, MalformedOrder, OneOf, Refusal, To
from mmv_arcade.engine.tiles import Tile
from mmv_arcade.engine.world import World
from mmv_arcade.i18n import N_
from mmv_arcade.sim.buildings.components import building_at, note_change
from mmv_arcade.sim.buildings.orders import NO_PLANT, target_of
from mmv_arcade.sim.events import EventName
from mmv_arcade.sim.grid.components import (
    Dollars,
    GridCity,
    GridPlant,
    GridStore,
    LinePath,
    Percent,
    Priority,
    wrong_store_prices,
)
from mmv_arcade.sim.grid.lines import (
    MAX_LINES,
    LineIndex,
    connect,
    disconnect,
    line_between,
    plan_span,
    price_with_ends,
)
from mmv_arcade.sim.rules import Rules
from mmv_arcade.sim.treasury import check_price, pay


@dataclass(frozen=True)
class Connect:
    verb: ClassVar[str] = "connect"
    kind: Annotated[str, OneOf(lambda level: level.rules.lines)]
    start: From
    end: To

    def check(self, world: World) -> int | Refusal:
        kind, old = world.resource(Rules).lines[self.kind], line_between(world, self.start, self.end)
        if not kind.buildable:
            return Refusal("banned", N_("{kind} lines cannot be built in this level.", kind=N_(kind.name)))
        if old and old.span.kind == self.kind:
            return Refusal(
                "occupied", N_("A {kind} line joins those two already.", kind=N_(kind.name.lower()))
            )
        if not old and len(world.resource(LineIndex).by_ends) >= MAX_LINES:
            return Refusal("max", N_("A grid can have {most} lines at most.", most=MAX_LINES))
        span = plan_span(world, self.kind, self.start, self.end)
        return span if isinstance(span, Refusal) else check_price(world, price_with_ends(world, kind, span))

    def apply(self, world: World) -> None:
        span = plan_span(world, self.kind, self.start, self.end)
        assert isinstance(span, LinePath)
        pay(world, price_with_ends(world, world.resource(Rules).lines[self.kind], span))
        connect(world, span)
        world.emit(Event(EventName.CONNECTED, self.end, span))


@dataclass(frozen=True)
class Disconnect:
    verb: ClassVar[str] = "disconnect"
    start: From
    end: To

    def check(self, world: World) -> int | Refusal:
        return (
            0
            if line_between(world, self.start, self.end)
            else Refusal("target", N_("No line joins those two."))
        )

    def apply(self, world: World) -> None:
        line = line_between(world, self.start, self.end)
        assert line
        disconnect(world, line)
        world.emit(Event(EventName.DISCONNECTED, self.end, line.span))


@dataclass(frozen=True)
class SetStore:
    """With neither price, the store sets its own."""

    verb: ClassVar[str] = "set_store"
    at: Tile
    charge_below: Dollars | None = None
    release_above: Dollars | None = None

    def __post_init__(self) -> None:
        if cause := wrong_store_prices(self.charge_below, self.release_above):
            raise MalformedOrder(cause)

    def check(self, world: World) -> int | Refusal:
        return (
            0 if building_at(world, self.at, GridStore) else Refusal("target", N_("There is no store there."))
        )

    def apply(self, world: World) -> None:
        store = target_of(world, self.at, GridStore).store
        store.charge_below, store.release_above = self.charge_below, self.release_above
        note_change(world)


@dataclass(frozen=True)
class SetPriority:
    verb: ClassVar[str] = "set_priority"
    at: Tile
    priority: Annotated[str, OneOf(lambda _: list(Priority))]

    def check(self, world: World) -> int | Refusal:
        return (
            0 if building_at(world, self.at, GridCity) else Refusal("target", N_("There is no city there."))
        )

    def apply(self, world: World) -> None:
        target_of(world, self.at, GridCity).load.priority = Priority(self.priority)
        note_change(world)


@dataclass(frozen=True)
class KeepWarm:
    """Hold a plant at so much of its rating at least, so that it has less far to ramp."""

    verb: ClassVar[str] = "keep_warm"
    at: Tile
    percent: Percent

    def check(self, world: World) -> int | Refusal:
        return 0 if building_at(world, self.at, GridPlant) else NO_PLANT

    def apply(self, world: World) -> None:
        target_of(world, self.at, GridPlant).unit.keep_warm = self.percent
        note_change(world)

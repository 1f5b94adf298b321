"""Perks: with each new rank, the player takes one of three lasting advantages."""

from dataclasses import dataclass
from typing import Annotated, ClassVar, NamedTuple

from mmv_arcade.engine.events import Event
from mmv_arcade.engine.feature import Feature
from mmv_arcade.engine.fields import Setting
from mmv_arcade.engine.orders import OneOf, Refusal
from mmv_arcade.engine.random_stream import RandomStream
from mmv_arcade.engine.world import World
from mmv_arcade.i18n import N_
from mmv_arcade.sim.buildings.components import note_change
from mmv_arcade.sim.events import EventName
from mmv_arcade.sim.kinds import CITY
from mmv_arcade.sim.level import Level
from mmv_arcade.sim.rank import Rank, rank_for
from mmv_arcade.sim.rules import Rules


class Perk(NamedTuple):
    name: str
    about: str
    percent: int  # what it multiplies its figure by


PERKS = {
    "tariff": Perk(N_("A fair tariff"), N_("Cities pay 5% more."), 105),
    "upkeep": Perk(N_("Workshops"), N_("Plants and stores need 12% less upkeep."), 88),
    "tolls": Perk(N_("Transformers"), N_("Lines lose 40% less."), 60),
    "failures": Perk(N_("Inspections"), N_("Plants and lines fail 40% less often."), 60),
    "wind": Perk(N_("Longer blades"), N_("Turbines catch 12% more wind."), 112),
    "sun": Perk(N_("Trackers"), N_("Panels catch 15% more sun."), 115),
    "ramps": Perk(N_("Fast starts"), N_("Plants change pace twice as fast."), 200),
    "trust": Perk(N_("Goodwill"), N_("A dark hour costs 30% less trust."), 70),
    "interest": Perk(N_("A good name"), N_("Loans cost half the interest."), 50),
}
OFFERED = 3


@dataclass
class Perks:
    seed: Setting[int] = 0
    first_rank: Setting[int] = 1  # that the level's own cities give, which earns none
    chosen: tuple[str, ...] = ()


def perk_percent(world: World, perk: str) -> int:
    return PERKS[perk].percent if perk in world.resource(Perks).chosen else 100


def offered_perks(world: World) -> list[str]:
    """Empty unless a choice is due."""
    perks = world.resource(Perks)
    if not world.resource(Rules).perks or world.resource(Rank).best - perks.first_rank <= len(perks.chosen):
        return []
    left = [perk for perk in PERKS if perk not in perks.chosen]
    return RandomStream(perks.seed, f"perks {len(perks.chosen)}").shuffled(left)[:OFFERED]


@dataclass(frozen=True)
class ChoosePerk:
    verb: ClassVar[str] = "choose_perk"
    perk: Annotated[str, OneOf(lambda _: PERKS)]

    def check(self, world: World) -> int | Refusal:
        return 0 if self.perk in offered_perks(world) else Refusal("locked", N_("That perk is not on offer."))

    def apply(self, world: World) -> None:
        world.resource(Perks).chosen += (self.perk,)
        note_change(world)
        world.emit(Event(EventName.RESEARCHED))


def _create(world: World, level: Level) -> None:
    ends = {end for line in level.lines for end in (line.start, line.end)}
    joined = sum(building.kind == CITY and building.at in ends for building in level.buildings)
    world.set_resources(Perks(level.seed, rank_for(joined).rank))


PERK_CHOICES = Feature(
    create=_create,
    orders=(ChoosePerk,),
    resources={"perks": Perks},
    report=lambda world: {"perks": list(world.resource(Perks).chosen), "perks_offered": offered_perks(world)},
)

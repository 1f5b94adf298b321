"""The features that Makers adds to the table's pawns, funds and dice."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from mmv_arcade.engine.feature import Feature, InvalidState, Record
from mmv_arcade.engine.world import World
from mmv_arcade.sim.board.makers import orders
from mmv_arcade.sim.board.makers.auctions import Auction
from mmv_arcade.sim.board.makers.draft import DiceDraft, TakeDie, ThrowSharedDice, movers_stop
from mmv_arcade.sim.board.makers.facilities import FacilityCondition, add_conditions, sites
from mmv_arcade.sim.board.makers.numbers import well_being
from mmv_arcade.sim.board.makers.rounds import NextTurn, ResolveLanding
from mmv_arcade.sim.board.rules import Match
from mmv_arcade.sim.board.turns import MovePawn, Phase, Turn


def _report(world: World) -> dict[str, Any]:
    district = sites(world)
    return {
        "well_being": well_being(district.values()),
        "facilities": {
            str(number): {"level": site.level, "worn": site.worn}
            for number, site in district.items()
            if site.owner
        },
    }


def _load_draft(world: World, records: Iterator[DiceDraft]) -> None:
    """The draft is the last line of a save, so the whole of the state is checked here."""
    for draft in records:
        world.set_resources(draft)
        if not _playable(world, draft):
            raise InvalidState("this game could not have been played on its board")


def _playable(world: World, draft: DiceDraft) -> bool:
    turn, seats = world.resource(Turn), world.resource(Match).seat_numbers
    if tuple(sorted(draft.order)) != seats or draft.done >= len(seats):
        return False
    thrown = turn.phase not in (Phase.ROLL, Phase.ROLLING)
    taken = draft.done + (turn.phase not in (Phase.PICK, Phase.MOVING))
    on_a_task = turn.phase in (Phase.BID, Phase.MEND, Phase.SHARE, Phase.UPGRADE)
    return (
        len(draft.dice) == (len(seats) + 1 - taken) * thrown
        and {*turn.faces} <= {*draft.dice}
        and world.resource(Auction).bidder in (None, *seats)
        and not (on_a_task and movers_stop(world).facility is None)
        and all(bool(site.owner) == bool(site.level) for site in sites(world).values())
    )


FACILITIES = Feature(
    create=add_conditions,
    orders=(orders.Mend, orders.Share, orders.UpgradeFacility),
    components={"conditions": FacilityCondition},
    report=_report,
)
AUCTIONS = Feature(
    create=lambda world, _: world.set_resources(Auction()),
    orders=(orders.Bid,),
    resources={"auction": Auction},
)
ALLIANCES = Feature(orders=(orders.Offer, orders.AcceptAlliance))
ROUNDS = Feature(
    create=lambda world, match: world.set_resources(DiceDraft(match.seat_numbers)),
    systems=(ThrowSharedDice(), TakeDie(), MovePawn(), ResolveLanding(), NextTurn()),
    orders=(orders.Pass,),
    records={
        "draft": Record(DiceDraft, lambda world: [world.resource(DiceDraft)], _load_draft, (DiceDraft,))
    },
    hash_state=lambda world: {"draft": asdict(world.resource(DiceDraft))},
)
MAKERS = FACILITIES, AUCTIONS, ALLIANCES, ROUNDS

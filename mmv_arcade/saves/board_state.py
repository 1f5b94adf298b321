"""A board game in a save or a replay: how its match was set up, and its snapshot, which is one line."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

from pydantic import Field

from mmv_arcade.engine.world import World
from mmv_arcade.formats import limits
from mmv_arcade.formats.json_lines import BadLine, checked
from mmv_arcade.formats.schema import Amount, Count, Parts, Schema, SeatNumber
from mmv_arcade.sim.board.dice import Dice
from mmv_arcade.sim.board.funds import funds
from mmv_arcade.sim.board.mode import BOARD
from mmv_arcade.sim.board.rules import FACES, SEATS, Board, HouseRules, Match, Seat
from mmv_arcade.sim.board.tasks import occupiers, owners
from mmv_arcade.sim.board.turns import Phase, Turn, present_stop

Face = Annotated[int, Field(ge=1, le=FACES)]
BotName = Literal["always", "never", "smart"]
Partner = Annotated[int, Field(ge=2, le=len(SEATS))]
FOUR = Field(min_length=len(SEATS), max_length=len(SEATS))


class _SeatEntry(Schema):
    name: Annotated[str, Field(max_length=limits.NAME)]
    bot: BotName | None


class _MatchTable(Schema):
    seed: int
    faces: list[Face] | None
    seats: Annotated[list[_SeatEntry], FOUR]
    two_dice: bool
    pair_the_rest: bool
    partner: Partner | None


class _FundEntry(Schema):
    tile: Amount
    money: Parts
    points: Parts
    ally: SeatNumber | None
    turns_to_miss: Amount


class _State(Schema):
    round: Count
    seat: SeatNumber
    phase: str
    faces: Annotated[list[Face], Field(max_length=2)]
    thrown: Amount
    funds: Annotated[list[_FundEntry], FOUR]
    owners: dict[str, SeatNumber]


def describe(match: Match) -> dict[str, Any]:
    seats = [seat._asdict() for seat in match.seats]
    return {"seed": match.seed, "faces": match.faces, "seats": seats, **match.house._asdict()}


def read_match(board: Board, data: dict[str, Any]) -> Match:
    """Raises BadLine."""
    table = checked(_MatchTable, data)
    seats = tuple(Seat(entry.name, entry.bot) for entry in table.seats)
    house = HouseRules(table.two_dice, table.pair_the_rest, table.partner)
    return Match(board, seats, house, table.seed, None if table.faces is None else tuple(table.faces))


def snapshot(world: World) -> Iterator[dict[str, Any]]:
    turn = world.resource(Turn)
    yield {
        "round": turn.round,
        "seat": turn.seat,
        "phase": turn.phase,
        "faces": turn.faces,
        "thrown": world.resource(Dice).thrown,
        "funds": [
            {
                "tile": fund.pawn.stop,
                "money": fund.money,
                "points": fund.points,
                "ally": fund.pawn.ally,
                "turns_to_miss": fund.pawn.turns_to_miss,
            }
            for fund in funds(world).values()
        ],
        "owners": owners(world),
    }


class Restoring:
    """Takes a snapshot's line. Raises BadLine."""

    def __init__(self, match: Match) -> None:
        self._world, self._board = BOARD.create_world(match), match.board

    def take(self, line: dict[str, Any]) -> None:
        saved, world = checked(_State, line), self._world
        tasks = {str(number): owner for number, owner in occupiers(world).items()}
        if not self._fits_the_board(saved) or not saved.owners.keys() <= tasks.keys():
            raise BadLine("this game could not have been played on its board")
        for fund, entry in zip(funds(world).values(), saved.funds, strict=True):
            fund.pawn.stop, fund.pawn.ally, fund.pawn.turns_to_miss = (
                entry.tile,
                entry.ally,
                entry.turns_to_miss,
            )
            fund.table.restore(fund.purse, entry.money)
            fund.table.restore(fund.score, entry.points)
        for number, seat in saved.owners.items():
            tasks[number].seat = seat
        turn = world.resource(Turn)
        turn.round, turn.seat, turn.phase = saved.round, saved.seat, Phase(saved.phase)
        turn.faces, world.resource(Dice).thrown = tuple(saved.faces), saved.thrown
        if turn.phase in (Phase.REPAIR, Phase.MAINTAIN) and not present_stop(world).facility:
            raise BadLine("there is no task on this tile", "phase")

    def finish(self) -> World:
        return self._world

    def _fits_the_board(self, saved: _State) -> bool:
        allies = {seat: entry.ally for seat, entry in zip(SEATS, saved.funds, strict=True) if entry.ally}
        return (
            saved.round <= self._board.rounds
            and saved.phase in list(Phase)
            and bool(saved.faces) == (saved.phase in (Phase.PICK, Phase.MOVING))
            and all(entry.tile < len(self._board.stops) for entry in saved.funds)
            and all(ally != seat and allies.get(ally) == seat for seat, ally in allies.items())
        )

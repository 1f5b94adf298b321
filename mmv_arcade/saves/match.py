"""A board match's set-up, as it is stored in a save or a replay."""

from typing import Annotated, Any, Literal

from pydantic import Field

from mmv_arcade.formats import limits
from mmv_arcade.formats.json_lines import BadLine, checked
from mmv_arcade.formats.schema import Schema
from mmv_arcade.sim.board.rules import FEWEST_PLAYERS, SEATS, Board, Face, HouseRules, Match, Seat

BotName = Literal["always", "never", "smart"]
Partner = Annotated[int, Field(ge=2, le=len(SEATS))]
TABLE_SIZE = Field(min_length=FEWEST_PLAYERS, max_length=len(SEATS))


class _SeatEntry(Schema):
    name: Annotated[str, Field(max_length=limits.NAME)]
    bot: BotName | None


class _MatchTable(Schema):
    seed: int
    faces: list[Face] | None
    seats: Annotated[list[_SeatEntry], TABLE_SIZE]
    two_dice: bool
    pair_the_rest: bool
    partner: Partner | None
    makers: bool = False


def match_data(match: Match) -> dict[str, Any]:
    seats = [seat._asdict() for seat in match.seats]
    house = match.house._asdict()
    if not match.house.makers:  # so that versions without Makers still read it
        del house["makers"]
    return {"seed": match.seed, "faces": match.faces, "seats": seats, **house}


def read_match(board: Board, data: dict[str, Any]) -> Match:
    """The match that `match_data` wrote. Raises BadLine."""
    table = checked(_MatchTable, data)
    seats = tuple(Seat(entry.name, entry.bot) for entry in table.seats)
    house = HouseRules(table.two_dice, table.pair_the_rest, table.partner, table.makers)
    if not house.consistent:
        raise BadLine("makers takes no other house rule", "makers")
    if len(seats) not in house.table_sizes:
        raise BadLine(f"these rules need {len(SEATS)} seats, not {len(seats)}", "seats")
    return Match(board, seats, house, table.seed, None if table.faces is None else tuple(table.faces))

"""All that a host needs to go on after a crash, in one private file that is replaced whole."""

from pathlib import Path
from typing import Annotated, NamedTuple, cast

from pydantic import Field, ValidationError

from mmv_arcade.board.orders import Answer
from mmv_arcade.board.rules import SEATS, Match
from mmv_arcade.files import limits
from mmv_arcade.files.archive import Archive, pack
from mmv_arcade.files.recordings import ALTERED, pack_replay, read_replay
from mmv_arcade.files.schema import SeatNumber
from mmv_arcade.net.addresses import Address
from mmv_arcade.net.drawer import drawer, lying_there, write_private
from mmv_arcade.net.keys import Keys
from mmv_arcade.net.messages import Code, Message, Name
from mmv_arcade.net.seating import Member, Seating
from mmv_arcade.net.umpire import Umpire

SUFFIX = ".hosted"
TABLE, GAME = "table.json", "game.replay"


class Hosted(NamedTuple):
    keys: Keys
    listening: Address
    public: Address | None  # where the invite points, if not there
    seating: Seating
    umpire: Umpire


class _MemberEntry(Message):
    token: Code
    names: dict[SeatNumber, Name]
    hosting: bool
    covered: bool


class _Table(Message):
    keys: Keys
    listening: Address
    public: Address | None
    members: Annotated[list[_MemberEntry], Field(max_length=len(SEATS) + 1)]


def path_for(keys: Keys) -> Path:
    return drawer() / f"{keys.fingerprint[:16]}{SUFFIX}"


def newest() -> Path | None:
    return next(iter(lying_there(SUFFIX)), None)


def write(hosted: Hosted) -> None:
    """Raises OSError."""
    members = [
        _MemberEntry(token=one.token, names=one.names, hosting=one.hosting, covered=one.covered)
        for one in hosted.seating.members
    ]
    table = _Table(keys=hosted.keys, listening=hosted.listening, public=hosted.public, members=members)
    parts = {TABLE: table.model_dump_json().encode(), GAME: pack_replay(hosted.umpire.session)}
    write_private(path_for(hosted.keys), pack(parts))


def read(path: Path) -> Hosted:
    """Raises BadFile."""
    archive = Archive(path)
    if not archive.sealed:
        raise archive.wrong(ALTERED)
    recording = read_replay(
        Archive(archive.name_of(GAME), archive.read(GAME, limits.RECORDING_BYTES))
    ).recording
    try:
        table = _Table.model_validate_json(archive.read(TABLE, limits.MEGABYTE))
    except ValidationError:
        raise archive.wrong("the file is damaged, or was made by another version of the game") from None
    if not isinstance(match := recording.setup, Match):
        raise archive.wrong("the file is damaged: it holds no board game")

    umpire = Umpire(match)  # played again, since guests who come back are told every tick
    for stamped in recording.orders:
        umpire.play(cast(Answer, stamped.order))
    if umpire.session.hash() != recording.hash:
        raise archive.wrong("the file is damaged: its orders do not give its game")
    seating = Seating(match.house, [seat.bot or "smart" for seat in match.seats], len(SEATS))
    seating.members = [Member(**dict(entry)) for entry in table.members]
    return Hosted(table.keys, table.listening, table.public, seating, umpire)

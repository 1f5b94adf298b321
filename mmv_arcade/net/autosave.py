"""The host's autosave: all that it needs to resume after a crash, in one private file."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated, NamedTuple, cast

from filelock import FileLock, Timeout
from pydantic import Field, ValidationError

from mmv_arcade.formats import limits
from mmv_arcade.formats.diagnostics import BadFile
from mmv_arcade.i18n import N_
from mmv_arcade.net.addresses import Address
from mmv_arcade.net.host_game import HostGame
from mmv_arcade.net.keys import Keys
from mmv_arcade.net.messages import Code, Message, PlayerName, Said
from mmv_arcade.net.private_files import make_private_folder, private_files, private_folder, write_private
from mmv_arcade.net.seating import Member, Seating
from mmv_arcade.saves.archive import Archive, pack
from mmv_arcade.saves.recordings import ALTERED, pack_replay, read_replay
from mmv_arcade.sim.board.orders import Answer
from mmv_arcade.sim.board.rules import SEATS, Match, SeatNumber
from mmv_arcade.sim.board.turns import Turn

SUFFIX = ".hosted"
TABLE, GAME = "table.json", "game.replay"


class SavedHost(NamedTuple):
    keys: Keys
    listening: Address
    public: Address | None  # the invite's address, if it differs
    seating: Seating
    umpire: HostGame
    chat: tuple[Said, ...] = ()


class _MemberEntry(Message):
    token: Code
    names: dict[SeatNumber, PlayerName]
    hosting: bool
    covered: bool


class _Table(Message):
    keys: Keys
    listening: Address
    public: Address | None
    members: Annotated[list[_MemberEntry], Field(max_length=len(SEATS) + 1)]
    chat: tuple[Said, ...] = ()


def path_for(keys: Keys) -> Path:
    return private_folder() / f"{keys.fingerprint[:16]}{SUFFIX}"


class GameLock:
    """A file lock on a hosted game, so that no other process offers to resume it."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._lock = FileLock(path.with_suffix(".lock"), blocking=False, thread_local=False)

    @property
    def held(self) -> bool:
        return self._lock.is_locked

    def acquire(self) -> bool:
        """Returns False only if another host holds the lock. Any other error is left for the autosave."""
        try:
            make_private_folder()
            self._lock.acquire()
        except OSError as error:
            return not isinstance(error, Timeout)
        return True

    def release(self) -> None:
        self._lock.release()
        with suppress(OSError):
            if not self._path.exists():
                Path(self._lock.lock_file).unlink()


def unfinished() -> list[Path]:
    """The autosaves of games that no process is hosting, newest first."""
    idle = []
    for path in private_files(SUFFIX):
        if (lock := GameLock(path)).acquire():
            lock.release()
            idle.append(path)
    return idle


def describe(path: Path) -> str:
    """A one-line summary of an autosave: its board, round and players."""
    try:
        session = read(path).umpire.session
    except BadFile:
        return N_("A game that cannot be read")
    match = cast(Match, session.setup)
    names = ", ".join(seat.name for seat in match.seats if not seat.bot) or N_("bots")
    return N_(
        "{board}, round {round}: {names}",
        board=N_(match.name),
        round=session.world.resource(Turn).round,
        names=names,
    )


def discard(path: Path) -> None:
    """Delete an autosave, including its keys. Raises OSError."""
    path.unlink()
    path.with_suffix(".lock").unlink(missing_ok=True)


def write(hosted: SavedHost) -> None:
    """Raises OSError."""
    members = [
        _MemberEntry(token=one.token, names=one.names, hosting=one.hosting, covered=one.covered)
        for one in hosted.seating.members
    ]
    table = _Table(
        keys=hosted.keys, listening=hosted.listening, public=hosted.public, members=members, chat=hosted.chat
    )
    parts = {TABLE: table.model_dump_json().encode(), GAME: pack_replay(hosted.umpire.session)}
    write_private(path_for(hosted.keys), pack(parts))


def read(path: Path) -> SavedHost:
    """Raises BadFile."""
    archive = Archive(path)
    if not archive.checksum_ok:
        raise archive.error(ALTERED)
    recording = read_replay(
        Archive(archive.name_of(GAME), archive.read(GAME, limits.RECORDING_BYTES))
    ).recording
    try:
        table = _Table.model_validate_json(archive.read(TABLE, limits.MEGABYTE))
    except ValidationError:
        raise archive.error(N_("the file is damaged, or was made by another version of the game")) from None
    if not isinstance(match := recording.setup, Match):
        raise archive.error(N_("the file is damaged: it holds no board game"))

    umpire = HostGame(match)  # replayed, since reconnecting guests are sent every tick
    for stamped in recording.orders:
        umpire.play(cast(Answer, stamped.order))
    if umpire.session.hash() != recording.hash:
        raise archive.error(N_("the file is damaged: its orders do not give its game"))
    seating = Seating(match.house, [seat.bot for seat in match.seats], len(SEATS))
    seating.members = [Member(**dict(entry)) for entry in table.members]
    return SavedHost(table.keys, table.listening, table.public, seating, umpire, table.chat)

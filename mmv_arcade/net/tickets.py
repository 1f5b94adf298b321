"""Tickets: a guest's reconnection tokens, kept on disk so that they survive a crash.

A ticket is locked while in use, so two programs under one account never take each other's seats.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from filelock import FileLock
from pydantic import ValidationError

from mmv_arcade.net.invite import Invite, fresh_secret
from mmv_arcade.net.messages import Code, Hello, Message, Name
from mmv_arcade.net.private_files import make_private_folder, private_files, private_folder, write_private

SUFFIX = ".ticket"


class _Stub(Message):
    invite: Invite
    token: Code
    names: tuple[Name, ...]


class Ticket:
    def __init__(self, stub: _Stub) -> None:
        self.invite, self.names, self._stub = stub.invite, stub.names, stub
        self._path = private_folder() / f"{stub.token[:10]}{SUFFIX}"
        self._lock = FileLock(self._path.with_suffix(".lock"), blocking=False, thread_local=False)

    @property
    def hello(self) -> Hello:
        return Hello(secret=self.invite.secret, token=self._stub.token, names=self.names or ("",))

    def pick_up(self) -> bool:
        """Lock the ticket. Returns False if another program is using it."""
        with suppress(OSError):
            make_private_folder()
            self._lock.acquire()
        return self._lock.is_locked

    def keep(self) -> None:
        """Raises OSError."""
        write_private(self._path, self._stub.model_dump_json().encode())

    def put_down(self) -> None:
        self._lock.release()
        with suppress(OSError):
            if not self._path.exists():
                Path(self._lock.lock_file).unlink()

    def tear_up(self) -> None:
        with suppress(OSError):
            self._path.unlink()
        self.put_down()


def ticket_for(invite: Invite, names: Sequence[str]) -> Ticket:
    """An unused ticket to this game, preferably with these names; or else a new one."""
    stubs = [stub for stub in _stubs() if stub.invite.fingerprint == invite.fingerprint]
    stubs.sort(key=lambda stub: stub.names != tuple(names))
    for stub in stubs:
        # The invite has the host's current address.
        if (ticket := Ticket(stub.model_copy(update={"invite": invite}))).pick_up():
            return ticket
    ticket = Ticket(_Stub(invite=invite, token=fresh_secret(), names=tuple(names)))
    ticket.pick_up()
    return ticket


def last_ticket() -> tuple[Invite, tuple[str, ...]] | None:
    """The invite and the names from the newest ticket that is not in use."""
    for stub in _stubs():
        if (ticket := Ticket(stub)).pick_up():
            ticket.put_down()
            return stub.invite, stub.names
    return None


def _stubs() -> Iterator[_Stub]:
    for path in private_files(SUFFIX):
        with suppress(OSError, ValidationError):
            yield _Stub.model_validate_json(path.read_bytes())

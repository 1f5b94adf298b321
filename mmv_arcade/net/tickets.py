"""Tickets: a guest's reconnection tokens, kept on disk so that they survive a crash.

A ticket is locked while in use, so two programs under one account never take each other's seats.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from filelock import FileLock
from pydantic import ValidationError

from mmv_arcade.net.invite import Invite, new_secret
from mmv_arcade.net.messages import Code, Hello, Message, PlayerName
from mmv_arcade.net.private_files import make_private_folder, private_files, private_folder, write_private

SUFFIX = ".ticket"


class _TicketFile(Message):
    invite: Invite
    token: Code
    names: tuple[PlayerName, ...]


class Ticket:
    def __init__(self, saved: _TicketFile) -> None:
        self.invite, self.names, self._saved = saved.invite, saved.names, saved
        self._path = private_folder() / f"{saved.token[:10]}{SUFFIX}"
        self._lock = FileLock(self._path.with_suffix(".lock"), blocking=False, thread_local=False)

    @property
    def hello(self) -> Hello:
        return Hello(secret=self.invite.secret, token=self._saved.token, names=self.names or ("",))

    def acquire(self) -> bool:
        """Lock the ticket. Returns False if another program is using it."""
        with suppress(OSError):
            make_private_folder()
            self._lock.acquire()
        return self._lock.is_locked

    def save(self) -> None:
        """Raises OSError."""
        write_private(self._path, self._saved.model_dump_json().encode())

    def release(self) -> None:
        self._lock.release()
        with suppress(OSError):
            if not self._path.exists():
                Path(self._lock.lock_file).unlink()

    def delete(self) -> None:
        with suppress(OSError):
            self._path.unlink()
        self.release()


def ticket_for(invite: Invite, names: Sequence[str]) -> Ticket:
    """An unused ticket to this game, preferably with these names; or else a new one."""
    candidates = [saved for saved in _ticket_files() if saved.invite.fingerprint == invite.fingerprint]
    candidates.sort(key=lambda saved: saved.names != tuple(names))
    for saved in candidates:
        # The invite has the host's current address.
        if (ticket := Ticket(saved.model_copy(update={"invite": invite}))).acquire():
            return ticket
    ticket = Ticket(_TicketFile(invite=invite, token=new_secret(), names=tuple(names)))
    ticket.acquire()
    return ticket


def last_ticket() -> tuple[Invite, tuple[str, ...]] | None:
    """The invite and the names from the newest ticket that is not in use."""
    for saved in _ticket_files():
        if (ticket := Ticket(saved)).acquire():
            ticket.release()
            return saved.invite, saved.names
    return None


def _ticket_files() -> Iterator[_TicketFile]:
    for path in private_files(SUFFIX):
        with suppress(OSError, ValidationError):
            yield _TicketFile.model_validate_json(path.read_bytes())

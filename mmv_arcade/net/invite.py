"""The invite that a guest joins with: mmv://ADDRESS:PORT/FINGERPRINT/SECRET"""

import base64
import hashlib
import re
import secrets
from typing import NamedTuple, Self

from mmv_arcade.i18n import N_
from mmv_arcade.net.addresses import PORT, Address
from mmv_arcade.net.disconnects import NetworkError

SCHEME = "mmv://"
LONGEST = 400  # characters

_INVITE = re.compile(rf"{SCHEME}([^/]+)/([a-z0-9]{{52}})/([a-z0-9]{{26}})")


class Invite(NamedTuple):
    address: Address
    fingerprint: str
    secret: str

    def __str__(self) -> str:
        return f"{SCHEME}{self.address}/{self.fingerprint}/{self.secret}"

    @classmethod
    def read(cls, text: str) -> Self:
        """Find an invite in pasted text, which may be wrapped or quoted. Raises NetworkError."""
        line = "".join(text[: 4 * LONGEST].lower().split())
        if SCHEME not in line:
            raise NetworkError(
                N_("This is not an invite. One begins with {scheme} and comes from the host.", scheme=SCHEME)
            )
        if not (found := _INVITE.search(line)):
            raise NetworkError(N_("This invite is cut short or damaged. Copy the whole line again."))
        try:
            return cls(Address.read(found[1], PORT), found[2], found[3])
        except ValueError as error:
            raise NetworkError(N_("The address in this invite is wrong: {error}.", error=error)) from None


def fingerprint_of(certificate: bytes) -> str:
    """The SHA-256 of a certificate in DER form."""
    return _base32(hashlib.sha256(certificate).digest())


def new_secret() -> str:
    return _base32(secrets.token_bytes(16))


def _base32(data: bytes) -> str:
    """Base 32 has no character that is special to a chat program or a shell."""
    return base64.b32encode(data).decode().rstrip("=").lower()

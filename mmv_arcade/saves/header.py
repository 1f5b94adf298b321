"""The header of a save or a replay: its first member, with all that a list of saves shows."""

from typing import Annotated, Any, Literal

from pydantic import Field

from mmv_arcade.engine import session
from mmv_arcade.engine.fields import Amount, Count, Parts
from mmv_arcade.formats import limits
from mmv_arcade.formats.diagnostics import Diagnostic, TooNew
from mmv_arcade.formats.json_lines import BadLine, checked, read_object
from mmv_arcade.formats.schema import Schema
from mmv_arcade.saves.archive import Archive

FORMAT = 2  # the newest
FORMATS = {"save": 2, "replay": 1}  # what each is written as: a replay has no snapshot
MEMBER = "makers-valley.json"


class Attempt(Schema):
    """The details of a challenge run."""

    code: str
    ranked: bool = False
    began: str = ""  # ISO 8601, in UTC
    splits: list[Amount] = Field(default_factory=list)  # the tick of each milestone so far
    real_splits: list[Parts] = Field(default_factory=list)  # milliseconds
    real_time: Parts = 0


class Header(Schema):
    kind: Literal["save", "replay"]
    format: Count = 1
    simulation: Count = 1
    mode: Literal["power", "board"]
    level: Annotated[str, Field(max_length=limits.NAME)]
    label: Annotated[str, Field(max_length=limits.NAME)] = ""  # the player's name for a save
    summary: Annotated[str, Field(max_length=limits.NAME)] = ""
    ticks: Amount
    hash: str
    attempt: Attempt | None = None


def read_header(archive: Archive) -> Header:
    """Read and validate an archive's header. Raises BadFile."""
    if MEMBER not in archive:
        raise archive.error(f"this is not a save or a replay, or it is damaged: it has no {MEMBER}")
    try:
        data = read_object(archive.text(MEMBER, limits.MEGABYTE))
        _refuse_newer(archive, data)
        return checked(Header, data)
    except BadLine as bad:
        raise archive.error(f"the file is damaged: in {MEMBER}, {bad.cause}") from None


def _refuse_newer(archive: Archive, data: dict[str, Any]) -> None:
    for key, newest in (("format", FORMAT), ("simulation", session.SIMULATION)):
        if isinstance(version := data.get(key), int) and version > newest:
            cause = f"made by a newer version of the game: its {key} is above {newest}, the newest known here"
            raise TooNew(Diagnostic(archive.name, cause))

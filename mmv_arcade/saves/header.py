"""The header of a save or a replay: its first member, with all that a list of saves shows."""

from typing import Annotated, Any, Literal

from pydantic import Field

from mmv_arcade.engine import session
from mmv_arcade.engine.fields import Amount, Count, Parts
from mmv_arcade.formats import limits
from mmv_arcade.formats.diagnostics import Diagnostic, TooNew
from mmv_arcade.formats.json_lines import BadLine, checked, read_object, write_lines
from mmv_arcade.formats.schema import Schema
from mmv_arcade.i18n import N_
from mmv_arcade.saves.archive import Archive

FORMAT = 2  # the newest
FORMATS = {"save": 2, "replay": 1}  # what each is written as: a replay has no snapshot
MEMBER = "makers-valley.json"
DETAILS = "attempt.json"  # a member of its own, which earlier versions of the game pass over
DETAILS_BYTES = 4 * limits.MEGABYTE


class Pause(Schema):
    tick: Amount
    real_time: Parts  # when it began
    length: Parts


class SpeedChange(Schema):
    tick: Amount
    real_time: Parts
    speed: Count


class AttemptDetails(Schema):
    """Who made a run, and how. All of it is optional. Real times are in milliseconds."""

    runner: str = ""
    runner_id: Annotated[str, Field(max_length=64)] = ""  # of the player's folder in which it was made
    assisted: bool = False
    order_times: list[Parts] = Field(default_factory=list)  # the real time of each order
    pauses: list[Pause] = Field(default_factory=list)
    speeds: list[SpeedChange] = Field(default_factory=list)

    def details(self) -> dict[str, Any]:
        """The fields of this class that are set to something."""
        return self.model_dump(include=set(AttemptDetails.model_fields), exclude_defaults=True)


class Attempt(AttemptDetails):
    """A challenge run."""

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
        raise archive.error(
            N_("this is not a save or a replay, or it is damaged: it has no {member}", member=MEMBER)
        )
    try:
        data = read_object(archive.text(MEMBER, limits.MEGABYTE))
        _refuse_newer(archive, data)
        head = checked(Header, data)
    except BadLine as bad:
        raise archive.error(
            N_("the file is damaged: in {member}, {cause}", member=MEMBER, cause=bad.cause)
        ) from None
    if head.attempt:
        head.attempt = head.attempt.model_copy(update=dict(_read_details(archive)))
    return head


def header_members(head: Header) -> dict[str, bytes]:
    members = {MEMBER: write_lines([head.model_dump(exclude={"attempt": set(AttemptDetails.model_fields)})])}
    if head.attempt and (details := head.attempt.details()):
        members[DETAILS] = write_lines([details])
    return members


def _read_details(archive: Archive) -> AttemptDetails:
    if DETAILS not in archive:
        return AttemptDetails()
    try:
        details = checked(AttemptDetails, read_object(archive.text(DETAILS, DETAILS_BYTES)))
    except BadLine as bad:
        raise archive.error(
            N_("the file is damaged: in {member}, {cause}", member=DETAILS, cause=bad.cause)
        ) from None
    if len(details.runner) > limits.RUNNER_NAME:
        raise archive.error(
            N_(
                "its runner's name is above the limit of {most} characters",
                most=limits.RUNNER_NAME,
            )
        )
    for name in ("order_times", "pauses", "speeds"):
        if len(getattr(details, name)) > limits.TIMING_ENTRIES:
            raise archive.error(
                N_(
                    "its {name} are above the limit of {most} entries",
                    name=name,
                    most=limits.TIMING_ENTRIES,
                )
            )
    return details


def _refuse_newer(archive: Archive, data: dict[str, Any]) -> None:
    for key, newest in (("format", FORMAT), ("simulation", session.SIMULATION)):
        if isinstance(version := data.get(key), int) and version > newest:
            cause = N_(
                "made by a newer version of the game: its {key} is above {newest}, the newest known here",
                key=key,
                newest=newest,
            )
            raise TooNew(Diagnostic(archive.name, cause))

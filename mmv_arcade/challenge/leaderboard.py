"""Ranking a folder of replays: a leaderboard for each code, and the files that were refused."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import NamedTuple

from mmv_arcade.challenge.bot_match import BotSimilarity, match_with_bot
from mmv_arcade.challenge.names import display_name, plain_text
from mmv_arcade.challenge.seeds import Challenge
from mmv_arcade.challenge.splits import game_time, milestones, stopwatch
from mmv_arcade.challenge.timing import has_timing
from mmv_arcade.challenge.verification import verify_run
from mmv_arcade.engine.session import StampedOrder
from mmv_arcade.formats import limits
from mmv_arcade.formats.diagnostics import BadFile, Diagnostic
from mmv_arcade.saves.archive import Archive
from mmv_arcade.saves.header import Attempt

HEADINGS = "Place", "Runner", "Game time", "Real time", "Pauses", "Notes", "File"
UNPROVEN = (
    "who played, or whether a tool helped; the real times, pauses and speeds, which are the file's own word; "
    "that it was played in one sitting"
)

BotOrders = Callable[[Challenge], Sequence[StampedOrder] | None]


class LeaderboardEntry(NamedTuple):
    file: str
    attempt: Attempt
    bot_match: BotSimilarity | None
    place: int | None = None  # a run that is not ranked has none

    @property
    def ticks(self) -> int:
        return self.attempt.splits[-1]


class RefusedRun(NamedTuple):
    """A file that is left off the leaderboard, and why."""

    file: str
    reason: str


@dataclass
class Leaderboard:
    challenge: Challenge
    entries: list[LeaderboardEntry] = field(
        default_factory=list
    )  # ranked runs by place, and then the others by time

    @property
    def title(self) -> str:
        challenge = self.challenge
        return f"{challenge.code}: {challenge.level.name}, fingerprint {challenge.fingerprint}"

    def rows(self) -> list[tuple[str, ...]]:
        """The text under `HEADINGS`."""
        return [
            (
                str(entry.place or "-"),
                display_name(entry.attempt.runner),
                game_time(entry.ticks, self.challenge.level),
                stopwatch(entry.attempt.real_time) if entry.attempt.ranked else "",
                f"{len(entry.attempt.pauses):,}" if has_timing(entry.attempt) else "",
                _notes(entry),
                plain_text(entry.file),
            )
            for entry in self.entries
        ]


class Ranking(NamedTuple):
    leaderboards: list[Leaderboard]
    refused: list[RefusedRun]


def files_in(folder: Path) -> list[Path]:
    """The files in and below a folder, less hidden ones, with any unreadable folder. Raises BadFile."""
    if not os.path.isdir(folder):  # noqa: PTH112
        raise BadFile(Diagnostic(str(folder), "this is not a folder"))
    found, size = list[Path](), 0
    for parent, folders, names in os.walk(folder, onerror=lambda error: found.append(Path(error.filename))):
        folders[:] = [name for name in folders if not name.startswith(".")]
        for path in (Path(parent, name) for name in names if not name.startswith(".")):
            found.append(path)
            size += _size_to_read(path)
            if len(found) > limits.FOLDER_FILES or size > limits.FOLDER_BYTES:
                most = f"{limits.FOLDER_FILES:,} files and {limits.FOLDER_BYTES // limits.MEGABYTE:,} MB"
                raise BadFile(Diagnostic(str(folder), f"this folder is above the limit of {most}"))
    return sorted(found)


def rank(
    folder: Path, files: Sequence[Path], bot_orders: BotOrders, progress: Callable[[int, int], None]
) -> Ranking:
    """Verify each file, and rank the finished runs by game time. Equal times share a place."""
    boards, refused, seen = dict[str, Leaderboard](), list[RefusedRun](), dict[str, str]()
    bot_orders = cache(bot_orders)
    for done, path in enumerate(files):
        progress(done, len(files))
        name = path.relative_to(folder).as_posix()
        try:
            archive = _open(path)
            if archive.checksum_ok and (first := seen.setdefault(archive.checksum, name)) != name:
                raise archive.error(f"this is a copy of {first}")
            session, challenge, attempt = verify_run(archive)
            if len(attempt.splits) < len(milestones(challenge.level)):
                raise archive.error(f"this run of {challenge.code} does not reach the goal")
        except BadFile as bad:
            refused.append(RefusedRun(name, bad.diagnostics[0].cause))
        except Exception as error:  # one file must never hide the others
            refused.append(RefusedRun(name, f"it cannot be checked: {error!r}"))
        else:
            bot = bot_orders(challenge)
            entry = LeaderboardEntry(
                name, attempt, None if bot is None else match_with_bot(session.orders, bot)
            )
            boards.setdefault(challenge.code, Leaderboard(challenge)).entries.append(entry)
    for board in boards.values():
        board.entries = _placed(board.entries)
    return Ranking([boards[code] for code in sorted(boards)], refused)


def _size_to_read(path: Path) -> int:
    try:
        size = path.stat().st_size
    except OSError:
        return 0
    return size if size <= limits.RECORDING_BYTES else 0  # a larger file is refused by itself, unread


def _open(path: Path) -> Archive:
    if not os.path.isfile(path):  # noqa: PTH113  # reading a pipe could wait for ever
        raise BadFile(Diagnostic(str(path), "this is not a file that can be read"))
    return Archive(path)


def _placed(entries: list[LeaderboardEntry]) -> list[LeaderboardEntry]:
    times = sorted(entry.ticks for entry in entries if entry.attempt.ranked)
    return [
        entry._replace(place=times.index(entry.ticks) + 1) if entry.attempt.ranked else entry
        for entry in sorted(entries, key=lambda entry: (not entry.attempt.ranked, entry.ticks))
    ]


def _notes(entry: LeaderboardEntry) -> str:
    notes = [] if entry.attempt.ranked else ["assisted" if entry.attempt.assisted else "unranked"]
    if entry.bot_match and entry.bot_match.flagged:
        notes.append("matches the bot")
    return ", ".join(notes)

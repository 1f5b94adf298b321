"""The times that a run is compared with, and where it gained or lost on them."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from mmv_arcade.challenge.names import display_name
from mmv_arcade.challenge.records import Records
from mmv_arcade.challenge.splits import segments
from mmv_arcade.engine.session import StampedOrder
from mmv_arcade.i18n import N_
from mmv_arcade.saves.archive import Archive
from mmv_arcade.saves.recordings import read_replay


class Comparison(NamedTuple):
    id: str  # a rival's is the checksum of its replay
    name: str
    splits: Sequence[int]  # ticks; there are fewer than the level has if the run was not finished
    orders: Sequence[StampedOrder] = ()  # a rival's, for its ghosts


def standard_comparisons(records: Records, bot_splits: Sequence[int]) -> list[Comparison]:
    """Those that every run has. Their ids are the values of the `comparison` setting."""
    return [
        Comparison("best", N_("Your best"), records.best.attempt.splits if records.best else ()),
        Comparison("segments", N_("Your best segments"), list(accumulate(records.best_segments))),
        Comparison("bot", N_("The bot"), bot_splits),
    ]


def rival_comparison(archive: Archive) -> Comparison:
    """The comparison for a run that has been verified. Raises BadFile."""
    recording, attempt, _ = read_replay(archive)
    assert attempt
    name = display_name(attempt.runner)
    name = N_("{runner} (assisted)", runner=name) if attempt.assisted else name
    return Comparison(archive.checksum, name, attempt.splits, recording.orders)


def time_lost(splits: Sequence[int], comparison: Comparison) -> list[int]:
    """The ticks lost in each segment that both have. A gain is below 0."""
    return [own - other for own, other in zip(segments(splits), segments(comparison.splits), strict=False)]

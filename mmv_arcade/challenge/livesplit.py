"""Exporting a challenge's runs as a LiveSplit `.lss` file."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from mmv_arcade.challenge.seeds import Challenge
from mmv_arcade.challenge.splits import best_segments, game_milliseconds, milestones, segments
from mmv_arcade.saves.header import Attempt

Times = dict[str, list[int]]  # milliseconds at each split, by LiveSplit's name for the clock


class _Run(NamedTuple):
    number: int
    began: str
    times: Times


def splits_file(challenge: Challenge, attempts: Sequence[Attempt]) -> str:
    stages = milestones(challenge.level)
    runs = [
        _Run(number, attempt.began, _times(challenge, attempt)) for number, attempt in enumerate(attempts, 1)
    ]
    finished = [run for run in runs if len(run.times["GameTime"]) == len(stages)]
    best = min(finished, key=lambda run: run.times["GameTime"][-1]).times if finished else {}
    golds = {clock: best_segments([run.times[clock] for run in runs]) for clock in runs[0].times}

    root = Element("Run", version="1.7.0")
    heading = {
        "GameIcon": "",
        "GameName": "Makers Valley",
        "CategoryName": challenge.code,
        "Offset": "00:00:00",
    }
    for tag, text in {**heading, "AttemptCount": str(len(runs))}.items():
        SubElement(root, tag).text = text
    history = SubElement(root, "AttemptHistory")
    for run in runs:
        _write_times(
            SubElement(history, "Attempt", _started(run), id=str(run.number)), run.times, len(stages) - 1
        )

    parent = SubElement(root, "Segments")
    for index, stage in enumerate(stages):
        segment = SubElement(parent, "Segment")
        SubElement(segment, "Name").text = stage.name
        SubElement(segment, "Icon")
        _write_times(
            SubElement(SubElement(segment, "SplitTimes"), "SplitTime", name="Personal Best"), best, index
        )
        _write_times(SubElement(segment, "BestSegmentTime"), golds, index)
        history = SubElement(segment, "SegmentHistory")
        for run in runs:
            if index < len(run.times["GameTime"]):
                lengths = {clock: segments(times) for clock, times in run.times.items()}
                _write_times(SubElement(history, "Time", id=str(run.number)), lengths, index)
    SubElement(root, "AutoSplitterSettings")
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, "unicode")}'


def _times(challenge: Challenge, attempt: Attempt) -> Times:
    ticks = attempt.splits
    return {
        "RealTime": attempt.real_splits[: len(ticks)],
        "GameTime": [game_milliseconds(t, challenge.level) for t in ticks],
    }


def _started(run: _Run) -> dict[str, str]:
    try:
        return {
            "started": f"{datetime.fromisoformat(run.began):%m/%d/%Y %H:%M:%S}",
            "isStartedSynced": "False",
        }
    except ValueError:  # the bot's runs have no date
        return {}


def _write_times(element: Element, times: Times, index: int) -> None:
    for clock, milliseconds in times.items():
        if index < len(milliseconds):
            seconds, rest = divmod(milliseconds[index], 1000)
            text = f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}.{rest:03}0000"
            SubElement(element, clock).text = text

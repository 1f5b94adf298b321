"""What the commands print about a challenge's run: its splits, its timing, and its match with the bot."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from mmv_arcade.challenge.names import display_name
from mmv_arcade.challenge.seeds import Challenge
from mmv_arcade.challenge.splits import game_time, milestones, stopwatch
from mmv_arcade.challenge.timing import has_timing, is_cut_short, ticks_by_speed, time_paused
from mmv_arcade.cli.reports import print_fields
from mmv_arcade.cli.tables import print_table
from mmv_arcade.engine.session import Session
from mmv_arcade.formats.orders import order_data
from mmv_arcade.saves.header import Attempt

if TYPE_CHECKING:  # it imports the bot, which `run` never needs
    from mmv_arcade.challenge.bot_match import BotSimilarity

no_bot_option = click.option(
    "--no-bot", is_flag=True, help="Skip the comparison with the bot, which must solve the level once."
)


def challenge_data(challenge: Challenge, attempt: Attempt) -> dict[str, Any]:
    """The report's `challenge`."""
    return {
        "code": challenge.code,
        "fingerprint": challenge.fingerprint,
        "ranked": attempt.ranked,
        "splits": attempt.splits,
    }


def attempt_data(attempt: Attempt) -> dict[str, Any]:
    """The report's `attempt`: all that a run says of itself."""
    return attempt.model_dump(exclude={"code", "ranked", "splits", "runner_id"})


def match_data(match: BotSimilarity | None) -> dict[str, Any] | None:
    return match._asdict() | {"flagged": match.flagged} if match else None


def print_run(challenge: Challenge, attempt: Attempt) -> None:
    splits = zip(milestones(challenge.level), attempt.splits, strict=False)
    kind = "ranked" if attempt.ranked else "unranked, tool-assisted" if attempt.assisted else "unranked"
    print_fields(
        {
            "Challenge": f"{challenge.code}, {kind}",
            "Level": challenge.fingerprint,
            "Runner": attempt.runner and display_name(attempt.runner),
            "Splits": "; ".join(
                f"{stage.name} at {game_time(tick, challenge.level)}" for stage, tick in splits
            ),
        }
    )


def print_timing(challenge: Challenge, attempt: Attempt, session: Session) -> None:
    """Print the totals, and then each order, pause and change of speed in the order of real time."""
    level = challenge.level
    print_fields({"Real time": attempt.ranked and stopwatch(attempt.real_time)})
    if not has_timing(attempt):
        print_fields({"Timing": "this run records no pauses, speeds or order times"})
        return
    speeds = ticks_by_speed(attempt, session.tick).items()
    print_fields(
        {
            "Pauses": f"{len(attempt.pauses):,}, for {stopwatch(time_paused(attempt))} in all",
            "Speeds": "; ".join(f"{speed}x for {game_time(ticks, level)}" for speed, ticks in speeds),
            "Timing": is_cut_short(attempt) and "a list reached its limit, so later entries are missing",
        }
    )
    events = [
        (time, tick, " ".join(_order_words(order_data(order))))
        for time, (tick, order, _) in zip(attempt.order_times, session.orders, strict=False)
    ]
    events += [(p.real_time, p.tick, f"pause for {stopwatch(p.length)}") for p in attempt.pauses]
    events += [(change.real_time, change.tick, f"speed {change.speed}x") for change in attempt.speeds]
    events.sort(key=lambda event: event[:2])
    rows = [(stopwatch(time), game_time(tick, level), tick, what) for time, tick, what in events]
    print_table(("Real time", "Game time", "Tick", "What"), rows)


def describe_match(match: BotSimilarity | None) -> str:
    if match is None:
        return "not compared"
    verdict = "FLAGGED, its orders match the bot's" if match.flagged else "no match"
    found = f"{match.matched:,} of the bot's {match.orders:,} placements"
    return f"{verdict}: it has {found}, {match.same_tick:,} at the same tick"


def _order_words(data: dict[str, Any]) -> list[str]:
    fields = (
        f"{key}={list(value) if isinstance(value, tuple) else value}"
        for key, value in data.items()
        if key != "do"
    )
    return [data["do"], *fields]

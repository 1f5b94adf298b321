"""`mmv-arcade verify`"""

import click

from mmv_arcade.challenge.bot_match import bot_orders, match_with_bot
from mmv_arcade.challenge.leaderboard import UNPROVEN
from mmv_arcade.challenge.verification import verify_replay
from mmv_arcade.cli import run_reports
from mmv_arcade.cli.reports import json_option, print_fields, print_report
from mmv_arcade.cli.tables import progress_bar
from mmv_arcade.content.editions import Edition, edition_of
from mmv_arcade.saves.archive import Archive


@click.command()
@click.argument("name", metavar="REPLAY")
@run_reports.no_bot_option
@json_option
def verify(name: str, no_bot: bool, as_json: bool) -> None:
    """Play REPLAY again. Print the report, or say where it differs."""
    session, challenge, attempt = verify_replay(Archive(name))
    edition = edition_of(session.setup)
    more: dict[str, object] = {"shipped": edition and edition.id}
    if edition and not edition.is_current:
        more["earlier_edition"] = True
    if not (challenge and attempt):
        print_report(session, as_json, **more)
        if not as_json:
            print_fields({"Shipped": _describe_edition(edition)})
        return

    with progress_bar("Comparing with the bot") as progress:
        bot = None if no_bot else bot_orders(challenge, progress)
    match = None if bot is None else match_with_bot(session.orders, bot)
    more["challenge"] = run_reports.challenge_data(challenge, attempt)
    more["attempt"] = run_reports.attempt_data(attempt) | {
        "bot_match": run_reports.match_data(match),
        "unproven": UNPROVEN,
    }
    print_report(session, as_json, **more)
    if not as_json:
        run_reports.print_run(challenge, attempt)
        run_reports.print_timing(challenge, attempt, session)
        print_fields(
            {
                "Bot": run_reports.describe_match(match),
                "Proven": "these orders, on this code's level, reach these splits in this game time",
                "Unproven": UNPROVEN,
            }
        )


def _describe_edition(edition: Edition | None) -> str:
    if edition is None:
        return "no: this level does not come with the game, or it was changed"
    return f"yes: {edition.id}, {'unchanged' if edition.is_current else 'as an earlier version shipped it'}"

"""`mmv-arcade verify`"""

import click

from mmv_arcade.challenge.judging import judge
from mmv_arcade.challenge.splits import game_time, milestones
from mmv_arcade.cli.reports import json_option, print_facts, print_report
from mmv_arcade.files.archive import Archive


@click.command()
@click.argument("name", metavar="REPLAY")
@json_option
def verify(name: str, as_json: bool) -> None:
    """Play REPLAY again. Print the report, or say where it differs."""
    session, challenge, attempt = judge(Archive(name))
    if not (challenge and attempt):
        print_report(session, as_json)
        return
    named = {"code": challenge.code, "fingerprint": challenge.fingerprint, "ranked": attempt.ranked}
    print_report(session, as_json, challenge=named | {"splits": attempt.splits})
    if not as_json:
        splits = zip(milestones(challenge.level), attempt.splits, strict=False)
        print_facts(
            {
                "Challenge": f"{challenge.code}, {'ranked' if attempt.ranked else 'unranked'}",
                "Level": challenge.fingerprint,
                "Splits": "; ".join(f"{milestone.name} at {game_time(tick)}" for milestone, tick in splits),
            }
        )

"""`mmv-arcade verify`"""

import click

from mmv_arcade.challenge.splits import game_time, milestones
from mmv_arcade.challenge.verification import verify_replay
from mmv_arcade.cli.reports import json_option, print_fields, print_report
from mmv_arcade.content.editions import Edition, edition_of
from mmv_arcade.saves.archive import Archive


@click.command()
@click.argument("name", metavar="REPLAY")
@json_option
def verify(name: str, as_json: bool) -> None:
    """Play REPLAY again. Print the report, or say where it differs."""
    session, challenge, attempt = verify_replay(Archive(name))
    edition = edition_of(session.setup)
    more: dict[str, object] = {"shipped": edition and edition.id}
    if edition and not edition.is_current:
        more["earlier_edition"] = True

    if challenge and attempt:
        named = {"code": challenge.code, "fingerprint": challenge.fingerprint, "ranked": attempt.ranked}
        more["challenge"] = named | {"splits": attempt.splits}
        splits = zip(milestones(challenge.level), attempt.splits, strict=False)
        fields = {
            "Challenge": f"{challenge.code}, {'ranked' if attempt.ranked else 'unranked'}",
            "Level": challenge.fingerprint,
            "Splits": "; ".join(
                f"{milestone.name} at {game_time(tick, challenge.level)}" for milestone, tick in splits
            ),
        }
    else:
        fields = {"Shipped": _describe_edition(edition)}

    print_report(session, as_json, **more)
    if not as_json:
        print_fields(fields)


def _describe_edition(edition: Edition | None) -> str:
    if edition is None:
        return "no: this level does not come with the game, or it was changed"
    return f"yes: {edition.id}, {'unchanged' if edition.is_current else 'as an earlier version shipped it'}"

"""`mmv-arcade run`"""

import json
from pathlib import Path
from typing import Any

import click

from mmv_arcade.cli.tables import print_table
from mmv_arcade.core.clock import TICKS_PER_DAY
from mmv_arcade.files import limits
from mmv_arcade.files.levels import load_level
from mmv_arcade.files.mistakes import BadFile, Mistake, printable
from mmv_arcade.files.orders import load_orders
from mmv_arcade.files.shipped import find_level
from mmv_arcade.game.playback import play_orders
from mmv_arcade.game.power_mode import start
from mmv_arcade.game.report import power_report
from mmv_arcade.glassbox.bins import AmountOverflow


@click.command()
@click.argument("name", metavar="LEVEL")
@click.option("--orders", metavar="FILE", help="Orders to obey, as JSON Lines.")
@click.option("--ticks", type=click.IntRange(min=0), metavar="N", help="Run this many ticks.")
@click.option("--days", type=click.IntRange(min=0), metavar="N", help="Run this many days, of 240 ticks.")
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
def run(name: str, orders: str | None, ticks: int | None, days: int | None, as_json: bool) -> None:
    """Run LEVEL without a window, and print the report."""
    if (ticks is None) == (days is None):
        raise click.UsageError("Give either --ticks or --days.")
    length = (ticks or 0) + (days or 0) * TICKS_PER_DAY
    if length > limits.RUN_DAYS * TICKS_PER_DAY:
        raise click.UsageError(f"That is above the limit of {limits.RUN_DAYS:,} days for a run.")

    level = load_level(find_level(name))
    stamped = [] if orders is None else load_orders(Path(orders), level.rules)
    session = start(level)
    try:
        refused = play_orders(session, stamped, length)
    except AmountOverflow as overflow:
        raise BadFile(Mistake(name, f"at tick {session.tick}, {overflow}")) from None

    report = power_report(session)
    report["refused"] = [{"line": order.line, "reason": refusal.reason} for order, refusal in refused]
    if as_json:
        click.echo(json.dumps(report))
        return
    _print_report(level.name, report)
    rows = [(order.line, *refusal) for order, refusal in refused]
    print_table(("Refused line", "Reason", "Why"), rows)


def _print_report(name: str, report: dict[str, Any]) -> None:
    click.echo(f"{printable(name)}, after {report['tick']:,} ticks")
    lines = {
        "Money": f"${report['money']:,}; a day, ${report['income']:,} in and ${report['penalty']:,} penalty",
        "Level": f"{report['level']} (best {report['best_level']})",
        "Cities": f"{report['cities_powered']} of {len(report['cities'])} powered",
        "Output": f"{report['output']:g}",
        "Prices": _listed(report["prices"]),
        "Tech": _listed(report["tech"]),
        "Donated": f"${report['donated']:,}",
        "Goal": "lost" if report["lost"] else report["won_at"] and f"won at tick {report['won_at']:,}",
        "Hash": report["hash"],
    }
    for label, text in lines.items():
        if text:
            click.echo(f"{label:<9}{printable(text)}")
    print_table(
        ("City at", "Tier", "Received", "Powered"),
        [
            (c["at"], c["tier"], f"{c['received']:g}", "yes" if c["powered"] else "no")
            for c in report["cities"]
        ],
    )
    print_table(
        ("Plant at", "Kind", "Tier", "Active", "Fuel"),
        [
            (p["at"], p["kind"], p["tier"], "yes" if p["active"] else "no", _listed(p["fuel"]))
            for p in report["plants"]
        ],
    )


def _listed(amounts: dict[str, float]) -> str:
    return ", ".join(f"{name} {amount:,.10g}" for name, amount in amounts.items())

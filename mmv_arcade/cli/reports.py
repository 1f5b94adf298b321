"""A game's report on standard output, as JSON or for people."""

import json
from typing import Any

import click

from mmv_arcade.cli.tables import print_table
from mmv_arcade.engine.session import Session
from mmv_arcade.formats.diagnostics import printable
from mmv_arcade.sim.board.rules import Match

json_option = click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")


def print_report(session: Session, as_json: bool, **more: object) -> None:
    """Print a game's report. The keys in `more` appear only in the JSON."""
    report = session.report()
    if as_json:
        defaults: dict[str, object] = {} if isinstance(session.setup, Match) else {"refused": []}
        click.echo(json.dumps(report | defaults | more))
    elif isinstance(session.setup, Match):
        _print_board(session.setup, report)
    else:
        _print_power(session.setup.name, report)


def print_fields(fields: dict[str, Any]) -> None:
    for label, text in fields.items():
        if text:
            click.echo(f"{label:<10}{printable(text)}")


def _print_board(match: Match, report: dict[str, Any]) -> None:
    click.echo(f"{printable(match.name)}, after {report['rounds']:,} rounds")
    winners = ", ".join(f"seat {seat}" for seat in report["winners"])
    how = "a draw" if report["draw"] else f"on {report['decided_by']}"
    district = f"{report['well_being']}% well-being" if match.house.makers else ""
    print_fields({"Winners": winners and f"{winners} ({how})", "District": district, "Hash": report["hash"]})
    rows = []
    for seat, player in zip(match.seats, report["players"], strict=True):
        tasks = " ".join(tile for tile, owner in report["owners"].items() if owner == player["seat"])
        figures = (player[key] for key in ("tile", "money", "points"))
        rows.append((player["seat"], seat.name, *figures, player["ally"] or "", tasks))
    print_table(("Seat", "Name", "Tile", "Money", "Points", "Ally", "Tasks"), rows)


def _print_power(name: str, report: dict[str, Any]) -> None:
    click.echo(f"{printable(name)}, after {report['tick']:,} ticks")
    lines = {
        "Money": f"${report['money']:,}; a day, ${report['income']:,} in and ${report['penalty']:,} penalty",
        "Rank": f"{report['level']} (best {report['best_level']})",
        "Cities": f"{report['cities_powered']} of {len(report['cities'])} powered",
        "Output": f"{report['output']:g}",
        "Prices": _format_amounts(report["prices"]),
        "Tech": _format_amounts(report["tech"]),
        "Donated": f"${report['donated']:,}",
        "Goal": "lost" if report["lost"] else report["won_at"] and f"won at tick {report['won_at']:,}",
        "Hash": report["hash"],
    }
    if report.get("packs"):
        lines["Packs"] = f"{', '.join(report['packs'])} switched on, so this game is unranked"
    if asking := report.get("question"):
        lines["Question"] = "; ".join(f"{n}: {label}" for n, label in enumerate(asking["choices"], 1))
    if "grid" in report:
        energy = f"{report['served']:,.1f} MWh served, {report['unserved']:,.1f} not served"
        lines["Energy"] = f"{energy}; {report['carbon']:,.1f} tonnes of carbon"
        lines["Trust"] = f"{report['trust']:g}%"
        lines["Loan"] = f"${report['loan']:,} of ${report['debt_limit']:,}"
        lines["Score"] = f"{report['score']:,}"
    print_fields(lines)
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
            (p["at"], p["kind"], p["tier"], "yes" if p["active"] else "no", _format_amounts(p["fuel"]))
            for p in report["plants"]
        ],
    )


def _format_amounts(amounts: dict[str, float]) -> str:
    return ", ".join(f"{name} {amount:,.10g}" for name, amount in amounts.items())

"""A ranking as one HTML page, with no script and nothing to fetch."""

from collections.abc import Iterable, Sequence
from html import escape

from mmv_arcade.challenge.leaderboard import HEADINGS, UNPROVEN, Ranking
from mmv_arcade.challenge.names import plain_text

HEAD = """<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Makers Valley leaderboards</title>
<style>
body { font: 16px system-ui, sans-serif; color: #2b3a55; background: #fffbf2; }
body { max-width: 60em; margin: 2em auto; padding: 0 1em; overflow-wrap: anywhere; }
h2 { font-size: 1.15em; margin-top: 2em; }
table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums; }
th, td { text-align: left; padding: 0.4em 0.7em; border-bottom: 1px solid #e9e2d2; }
th { white-space: nowrap; }
td { unicode-bidi: isolate; }
</style>
</head>
<body>
<h1>Makers Valley leaderboards</h1>"""


def leaderboard_page(ranking: Ranking) -> str:
    parts = [HEAD]
    parts += [_section(board.title, HEADINGS, board.rows()) for board in ranking.leaderboards]
    if not ranking.leaderboards:
        parts.append("<p>There is no finished run.</p>")
    if ranking.refused:
        parts.append(_section("Refused", ("File", "Why"), ranking.refused))
    parts.append(f"<p>Each run was played again to check its game time. Not proven: {_text(UNPROVEN)}.</p>")
    return "\n".join([*parts, "</body>", "</html>", ""])


def _section(title: str, headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [_row("th", headings), *(_row("td", row) for row in rows)]
    return "\n".join([f"<h2>{_text(title)}</h2>", "<table>", *lines, "</table>"])


def _row(tag: str, cells: Sequence[str]) -> str:
    return f"<tr>{''.join(f'<{tag}>{_text(cell)}</{tag}>' for cell in cells)}</tr>"


def _text(text: str) -> str:
    return escape(plain_text(text))

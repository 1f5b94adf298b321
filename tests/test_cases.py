"""The worked cases, through the command line."""

import json
from pathlib import Path

import pytest
import tomli


def cases(*areas):
    texts = ((Path(__file__).parent / "cases" / f"{area}.toml").read_text(encoding="utf-8") for area in areas)
    found = [case for text in texts for case in tomli.loads(text)["case"]]
    return pytest.mark.parametrize("case", found, ids=lambda case: case["name"])


def narrowed(got, want):
    """The part of a report that a case speaks of."""
    if isinstance(want, dict):
        return {key: narrowed(got[key], value) for key, value in want.items()}
    if isinstance(want, list) and len(want) == len(got):
        return [narrowed(*pair) for pair in zip(got, want, strict=True)]
    return got


@cases("board")
def test_board_case(case, cli):
    Path("dice").write_text(case["dice"])
    result, want = (
        cli("board", "run", "--dice", "dice", "--bots", case["bots"], "--json"),
        json.loads(case["expect"]),
    )
    assert (
        narrowed(json.loads(result.stdout), want) == want
        and json.loads(result.stdout)["owners"] == want["owners"]
    )


@cases("power", "rules", "grid")
def test_case(case, cli):
    Path("level.toml").write_text(case["level"], encoding="utf-8")
    Path("orders.jsonl").write_text(case.get("orders", ""), encoding="utf-8")
    result = cli("run", "level.toml", "--orders", "orders.jsonl", "--ticks", case["ticks"], "--json")
    want = json.loads(case["expect"])
    assert narrowed(json.loads(result.stdout), want) == want

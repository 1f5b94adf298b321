"""The worked cases, through the command line."""

import json
from pathlib import Path

import pytest
import tomli

CASES = tomli.loads((Path(__file__).parent / "cases" / "power.toml").read_text(encoding="utf-8"))["case"]


def narrowed(got, want):
    """The part of a report that a case speaks of."""
    if isinstance(want, dict):
        return {key: narrowed(got[key], value) for key, value in want.items()}
    if isinstance(want, list) and len(want) == len(got):
        return [narrowed(*pair) for pair in zip(got, want, strict=True)]
    return got


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_case(case, cli):
    Path("level.toml").write_text(case["level"], encoding="utf-8")
    Path("orders.jsonl").write_text(case.get("orders", ""), encoding="utf-8")
    result = cli("run", "level.toml", "--orders", "orders.jsonl", "--ticks", case["ticks"], "--json")
    want = json.loads(case["expect"])
    assert narrowed(json.loads(result.stdout), want) == want

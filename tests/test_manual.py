"""The manual's examples are run, so they cannot go stale."""

import json
import re
from pathlib import Path

DOCS = Path(__file__).parents[1] / "docs"


def examples(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.DOTALL)


def test_the_example_orders_give_the_example_report(cli):
    orders, report = examples("commands.md", "json")
    Path("orders").write_text(orders)
    result = cli("run", "river-valley", "--orders", "orders", "--days", 1, "--json")
    assert json.loads(result.stdout) == json.loads(report)


def test_the_example_level_wins_its_goal(cli):
    Path("pond.toml").write_text(examples("levels.md", "toml")[0])
    assert json.loads(cli("run", "pond.toml", "--days", 1, "--json").stdout)["won_at"] == 240

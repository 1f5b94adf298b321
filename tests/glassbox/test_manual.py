"""The brickworks in the manual is built here, step by step."""

import json
from pathlib import Path

import pytest

from mmv_arcade.content.scripts.outline import DECLARATIONS, INSIDE, RULE_BLOCKS
from mmv_arcade.content.scripts.rule_blocks import KEYWORDS, OPTIONS, VERBS
from mmv_arcade.formats import limits
from mmv_arcade.sim.glassbox import agents, unit_table, work_budget
from mmv_arcade.sim.glassbox.script import LOOKS
from tests.test_cases import narrowed
from tests.test_manual import DOCS, examples

PAGE = "scripts.md"


def follow(steps):
    script = "\n".join(examples(PAGE, "rules")[:steps])
    Path("bricks.rules").write_text(
        script.replace("rules dig", "rules dig cartClay") if steps > 1 else script
    )
    Path("bricks.toml").write_text("\n".join(examples(PAGE, "toml")[:steps]))


@pytest.mark.parametrize("steps", [1, 2, 3])
def test_each_step_gives_the_report_that_is_shown(cli, steps):
    follow(steps)
    shown = json.loads(examples(PAGE, "json")[steps - 1])
    assert cli("rules", "check", "bricks.rules").exit_code == 0
    assert narrowed(json.loads(cli("run", "bricks.toml", "--days", 1, "--json").stdout), shown) == shown


def test_the_example_orders_are_obeyed(cli):
    follow(3)
    Path("orders").write_text(*examples(PAGE, "jsonl"))
    report = json.loads(cli("run", "bricks.toml", "--orders", "orders", "--ticks", 1, "--json").stdout)
    assert (report["refused"], report["money"]) == ([], 10_000 - 2 * 10)


def test_the_example_mistake_is_worded_as_shown(cli):
    Path("bricks.rules").write_text(examples(PAGE, "rules")[0].replace("local Clay", "local Cley"))
    assert [cli("rules", "check", "bricks.rules").stderr] == examples(PAGE, "text")


def test_the_reference_names_every_word_and_limit():
    page = (DOCS / PAGE).read_text(encoding="utf-8").partition("## The language")[2]
    words = [*DECLARATIONS, *INSIDE, *INSIDE["unit"], *RULE_BLOCKS, *KEYWORDS, *OPTIONS, *VERBS]
    words += [look for looks in LOOKS.values() for look in looks]
    numbers = [
        limits.SCRIPT_WORDS,
        limits.EVENTS,
        limits.PAINTS,
        unit_table.MAX_UNITS,
        work_budget.MAX_SEARCHED,
    ]
    numbers += [agents.MAX_AGENTS, agents.MAX_STEPS]
    declared = (
        f"{most:,} {'extension' if word == 'extend' else word}s" for word, most in limits.DECLARATIONS.items()
    )
    assert [text for text in (*words, *(f" {n:,}" for n in numbers), *declared) if text not in page] == []

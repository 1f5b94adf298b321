"""What `level check` and `rules check` say of names and stories that load, but cannot work."""

import subprocess
import sys
from pathlib import Path

import pytest

from mmv_arcade.content.checking import check
from mmv_arcade.formats.paths import RESOURCES
from tests.making import city, level_text

SCRIPT = """unit Fishery
    look harbor
    rules net
end
unit Yard
    look COAL
end
unitRule net
    successEvent audio splosh
    successEvent audio Splash
    failEvent effect smoek
    failEvent effect sparkle
    failEvent alert anyName
end
"""
MISSPELT = [
    'fish.rules:2:10: warning: unknown look "harbor"; did you mean "harbour"?',
    'fish.rules:9:24: warning: unknown sound "splosh"; did you mean "splash"?',
    'fish.rules:11:22: warning: unknown effect "smoek"; did you mean "smoke"?',
]
KIOSK = "unit Kiosk\n    rules checkRoad nonesuch\nend\n"
BANNED = "[rules]\ncity.buildable = false"
HELD = "[goal]\ncities_powered = 1\nhold_days = 3\ndeadline_days = 10"
GLOBALS = "global Tins capacity 9\nglobal Idle start 5\nglobalRule can\nTins out 1\nend"


def warned(*parts, **keys):
    """Each warning's line, as it is written, and its cause."""
    text = level_text("....", city(0), *parts, **keys)
    _, mistakes, warnings = check("f", text)
    assert not mistakes
    return [(text.split("\n")[one.line - 1], one.cause) for one in warnings]


def event(*lines):
    return "\n".join(["[[event]]", 'message = "News"', *lines])


def step(*lines):
    return "\n".join(["[[step]]", 'text = "Go"', *lines])


@pytest.mark.parametrize("command", [("level", "check", "l"), ("rules", "check", "fish.rules")])
def test_each_wrong_look_sound_and_effect_is_named_with_the_nearest(cli, command):
    Path("fish.rules").write_text(SCRIPT)
    Path("l").write_text(level_text(".", scripts=["fish.rules"]))
    result = cli(*command)
    assert result.exit_code == 0
    assert [line for line in result.stderr.splitlines() if "warning" in line] == MISSPELT


def test_a_check_does_not_import_arcade(tmp_path):
    (tmp_path / "l").write_text(level_text(".", step('buttons = ["Shopp"]'), script=SCRIPT))
    command = [sys.executable, "-X", "importtime", "-m", "mmv_arcade", "level", "check", tmp_path / "l"]
    said = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in said.splitlines()}
    assert "but 4 to look at" in said and "click" in imported and not imported & {"arcade", "pyglet"}


@pytest.mark.parametrize(
    ("parts", "line", "cause"),
    [
        ([HELD, event("day = 11")], "day = 11", "day 11 is after the deadline, day 10"),
        ([BANNED, event("when.cities_powered = 2")], "when.cities_powered = 2", "there is 1 and no more"),
        ([event("when.cities_powered = 5")], "when.cities_powered = 5", "room for only 4"),
        ([event("when.level = 1000000000")], "when.level = 1000000000", "3 is the highest with 4 cities"),
        ([BANNED, event("when.income = 301")], "when.income = 301", "1 city can pay only $300"),
        ([BANNED, event("when.level = 2", "city = [{ at = [2, 0] }]")], "when.level = 2", "cannot happen"),
        ([event("when.globals.Tins = 10")], "when.globals.Tins = 10", "its capacity is 9"),
        ([event("when.globals.Idle = 6")], "when.globals.Idle = 6", "no rule gives any"),
        ([event("when.max_globals.Idle = 4")], "when.max_globals.Idle = 4", "no rule takes any"),
        (
            [event("when.globals.Tins = 5", "when.max_globals.Tins = 4")],
            "when.max_globals.Tins = 4",
            "at least 5",
        ),
        (["[[event]]\nday = 2"], "day = 2", "does nothing"),
        ([step("until.tier = 4")], "until.tier = 4", "3 is the highest"),
        ([step("until.speed = 9")], "until.speed = 9", "8 is the fastest"),
        ([BANNED, step("until.cities = 2")], "until.cities = 2", "cannot end"),
        ([step('buttons = ["kind.wnd"]')], 'buttons = ["kind.wnd"]', '"kind.wnd"; did you mean "kind.wind"?'),
        ([step('buttons = ["shop", "Wnd"]')], 'buttons = ["shop", "Wnd"]', '"Wnd"; did you mean "Wind"?'),
        (["[goal]\nlevel = 4"], "level = 4", "the goal asks for rank 4"),
        (["[medals]\ngold = 1"], "gold = 1", "no goal"),
        (
            [HELD, "[medals]\ngold = 2.5\nsilver = 3"],
            "gold = 2.5",
            "2.5 days, but the goal must be held for 3",
        ),
        ([HELD, "[medals]\ngold = 4\nsilver = 4"], "silver = 4", "earns a better medal"),
        ([HELD, "[medals]\ngold = 10\nbronze = 12"], "bronze = 12", "earns a better medal"),
        ([HELD, "[medals]\ngold = 5\nbronze = 30"], "bronze = 30", "lost after 10 days"),
    ],
)
def test_what_cannot_happen_gets_one_warning_on_its_line(parts, line, cause):
    ((where, said),) = warned(*parts, script=GLOBALS)
    assert where == line and cause in said


@pytest.mark.parametrize(
    "parts",
    [
        [HELD, event("day = 10"), "[medals]\ngold = 3\nbronze = 10"],
        [BANNED, event("when.cities_powered = 2"), event("city = [{ at = [2, 0] }]")],
        [BANNED, event("when.cities_powered = 4"), event("rules.city.buildable = true")],
        [BANNED, event("when.income = 300")],
        [BANNED, event("when.income = 5000"), event("rules = { max_tier = 5, city.income = 1000 }")],
        [event("when.globals = { Tins = 9, Idle = 5 }", "when.max_globals.Idle = 5")],
        [event("rules.max_tier = 4"), step("until.tier = 4", 'buttons = ["Tier 4"]')],
        [step('buttons = ["shop.plants", "kind.wind", "tier.1", "pick_up.city", "Fuel_All"]')],
        [event('rules.plant.wind.name = "Mill"'), step('buttons = ["Mill"]')],
    ],
)
def test_what_can_only_just_happen_gets_none(parts):
    assert warned(*parts, script=GLOBALS) == []


@pytest.mark.parametrize(
    ("key", "meant"),
    [
        *((key, None) for key in ("money_below", "max_money", "moneyUnder", "level_at_most", "max_level")),
        *((key, None) for key in ("income_less_than", "min_penalty", "cities_unpowered", "not_donated")),
        *(("globals_below", "max_globals"), ("min_globals", "globals"), ("penalty_under", "max_penalty")),
        *(("min_money", "money"), ("mony", "money"), ("max_penality", "max_penalty")),
    ],
)
def test_a_key_that_means_the_opposite_is_never_offered(key, meant):
    (mistake,) = check("f", level_text(".", f"[goal]\n{key} = 5")).diagnostics
    assert mistake.cause.partition("did you mean ")[2] == (f'"{meant}"?' if meant else "")


def test_rules_check_says_which_names_belong_to_a_ruleset_and_takes_that_ruleset(cli):
    Path("k").write_text(KIOSK)
    assert cli("rules", "check", "k").stderr.splitlines() == [
        'k:2:11: unknown rule "checkRoad": it belongs to the valley ruleset; check with --ruleset valley',
        'k:2:21: unknown rule "nonesuch"',
    ]
    Path("k").write_text(KIOSK.replace("nonesuch", ""))
    assert cli("rules", "check", "k", "--ruleset", "valley").exit_code == 0
    assert cli("rules", "check", RESOURCES / "rules" / "air.rules", "--ruleset", "valley").exit_code == 0
    assert cli("rules", "check", "k", "--ruleset", "vally").exit_code == 2


def test_level_check_says_so_too():
    first, _ = check("f", level_text(".", script=KIOSK)).diagnostics
    assert first.cause.endswith('belongs to the valley ruleset; write ruleset = "valley" in the level')

"""Formulas, kinds that are like others, units that change, and complaints."""

import random

import pytest

from mmv_arcade.content.rulesets import load_ruleset
from mmv_arcade.content.scripts import ScriptSource, read_scripts
from mmv_arcade.engine.bins import AmountOverflow
from mmv_arcade.engine.playback import play_orders
from mmv_arcade.engine.tiles import Tile
from mmv_arcade.formats.diagnostics import BadFile
from mmv_arcade.sim.buildings.orders import Build
from mmv_arcade.sim.glassbox.complaints import all_complaints, complaints_at, complaints_of_site
from mmv_arcade.sim.glassbox.rule_context import RuleContext
from mmv_arcade.sim.town.host import PowerHost
from mmv_arcade.sim.town.orders import Adjust, RepairUnit
from tests.making import game, level, road, unit

HUTS = """
global Total
map Ore capacity 50 sand 7
network Road
unit Hut
    bin Coal capacity 100
    bin Ash capacity 20
    constant Size 3
    cost 10
    rules work
end
unit Hall like Hut
    bin Coal capacity 500
    constant Size 9
end
"""


def huts(*lines, ticks=1, more="", parts=()):
    rules = f"{HUTS}\nunitRule work\n" + "\n".join(lines) + f"\nend\n{more}"
    buildings = unit("Hut", 0, Coal=10), unit("Hall", 2, Coal=200)
    return game(":.:: ::..", *buildings, road((0, 1), (1, 1)), *parts, script=rules, ticks=ticks)


def bins(session, name):
    return [one["bins"][name] for one in session.report()["units"]]


@pytest.mark.parametrize(
    ("formula", "values"),
    [
        ("2+3*4", [14, 14]),
        ("(2 + 3) * 4 - -1", [21, 21]),
        ("Coal / Size + Coal % Size", [4, 24]),
        ("5 + (0 - 7) / 2 + Coal / 0", [1, 1]),
        ("Coal > 10 or Size == 3 and not Ash", [1, 1]),
        ("(Coal < 50) == (Size >= 9)", [0, 0]),
        ("min(Coal, 50, 60) + max(Size, 5)", [15, 59]),
        ("if(Coal != 10, 8, capacity(Coal))", [100, 8]),
        ("map.Ore + near(map.Ore, 1)", [28, 28]),
        ("beside.Road + 10 * near(network.Road, 1) + 20 * tiles.Road", [61, 50]),
        ("sum(Hut, Size) + 10 * count(Hall)", [22, 22]),
        ("game.Hour + game.Day + game.Rank + local.Tier + global.Total", [9, 9]),
    ],
)
def test_a_formula_has_its_value(formula, values):
    assert bins(huts(f"Coal = {formula}"), "Coal") == values


def test_random_formulas_agree_with_python():
    luck = random.Random(4)

    def formula(depth):
        if not depth:
            return luck.choice(("Coal", "Size", str(luck.randrange(1, 30))))
        sign = luck.choice(("+", "-", "*", "<", ">="))
        return f"({formula(depth - 1)} {sign} {formula(luck.randrange(depth))})"

    formulas = [formula(3) for _ in range(30)]
    session = huts(*(f"Total += ({one}) % 97" for one in formulas))
    each = (
        eval(one, {"Coal": coal, "Size": size}) % 97 for one in formulas for coal, size in ((10, 3), (200, 9))
    )
    assert session.report()["globals"]["Total"] == sum(each)


def test_a_bin_takes_as_much_as_fits_and_only_money_goes_below_zero():
    report = huts("Ash += Coal", "Coal -= 50", "map.Ore += 45", "Total -= 5", "Money -= 6000").report()
    assert [one["bins"] for one in report["units"]] == [{"Coal": 0, "Ash": 10}, {"Coal": 150, "Ash": 20}]
    assert (report["maps"]["Ore"], report["globals"]["Total"], report["money"]) == (121, 0, -2000)


def test_assignments_follow_only_where_the_whole_rule_holds():
    session = huts("when Size < 9", "Coal in 4", "Ash = Coal", "failEvent alert idle", ticks=3)
    assert (bins(session, "Ash"), session.report()["events"]) == ([2, 0], {"alert idle": 4})


def test_a_formula_never_wraps():
    with pytest.raises(AmountOverflow, match="a formula passed"):
        huts("Total = Coal * 1000000000 * 1000000000")


def test_chance_follows_the_seed_and_differs_between_units():
    one, other = (bins(huts("Coal = random(100)", ticks=3), "Coal") for _ in range(2))
    assert one == other
    assert one[0] != one[1]


@pytest.mark.parametrize(
    ("lines", "times"),
    [
        (["rate 10 offset 3"], 24),
        (["hours 22 to 2"], 40),
        (["hours 0 to 24", "rate 7"], 34),
        (["timeTrigger Day 06:30", "atStart"], 2),
    ],
)
def test_a_rule_runs_when_it_is_due(lines, times):
    assert huts(*lines, "Total += 1", ticks=240).report()["globals"]["Total"] == 2 * times


def test_extending_a_kind_extends_those_that_are_like_it():
    more = "extend Hut\nbin Tins capacity 9\nrules can\nend\n"
    more += "extend Hall\nbin Tins capacity 2\nend\nrule can\nTins out 1\nend"
    assert bins(huts(more=more, ticks=5), "Tins") == [5, 2]


def test_a_unit_that_becomes_one_with_the_same_bins_keeps_them():
    session = huts("when Size == 3", "becomeUnit -id Hall", "Ash += 1", ticks=2)
    assert session.report()["units"][0] == {
        "kind": "Hall",
        "at": [0, 0],
        "bins": {"Coal": 10, "Ash": 1},
        "powered": True,
    }


def test_a_unit_can_become_any_other_or_go():
    more = "unit Ruin\nbin Days capacity 1\nend"
    assert [one["kind"] for one in huts("becomeUnit -id Ruin", more=more).report()["units"]] == [
        "Ruin",
        "Ruin",
    ]
    session = huts("when Size == 3", "removeUnit", "onSuccess tally", more="rule tally\nTotal += Coal\nend")
    assert (bins(session, "Coal"), session.report()["globals"]["Total"]) == ([200], 10)


def test_complaints_are_ranked_and_their_harm_can_be_read():
    more = """
    extend Hut
        rules cold noRoad wish
    end
    rule wish
        say "More would be nice."
    end
    rule cold
        when Coal < 50
        say "We are cold."
        harm 50 - Coal
    end
    rule noRoad
        when beside.Road == 0
        say "There is no road."
        harm 7
    end
    """
    session = huts("Total += game.Harm", more=more)
    context = RuleContext(session.world, PowerHost())
    assert session.report()["globals"]["Total"] == 47
    assert [(one.rule.name, one.harm) for one in all_complaints(context)] == [
        ("cold", 40),
        ("noroad", 7),
        ("wish", 0),
    ]
    assert [one.words for one in complaints_at(context, 2)] == ["There is no road.", "More would be nice."]
    hut = context.script.units["hut"]
    assert [[one.rule.name for one in complaints_of_site(context, hut, cell)] for cell in (1, 3)] == [
        [],
        ["noroad"],
    ]


def test_the_player_adjusts_a_global_and_repairs_a_unit():
    more = "global Tax capacity 20 adjustable\nunit Wreck\nrepair Hut\nend"
    session = huts(more=more, parts=[unit("Wreck", 3)])
    assert session.execute(Adjust("tax", 21)).reason == "max"
    assert session.execute(RepairUnit(Tile(0, 0))).reason == "target"
    for order in (Adjust("tax", 20), RepairUnit(Tile(3, 0))):
        session.execute(order)
    report = session.report()
    assert (report["globals"]["Tax"], report["units"][2]["kind"], report["money"]) == (20, "Hut", 9990)


def test_a_level_prices_or_bans_a_unit_and_an_event_can_change_that():
    rules = "[rules.unit]\nHUT = { cost = 77 }\nhall = { buildable = false }"
    session = huts(parts=[rules, "[[event]]\nday = 2\nrules.unit.Hall.cost = 5"])
    assert (session.check(Build("hut", Tile(1, 0))), session.check(Build("hall", Tile(1, 0))).reason) == (
        77,
        "banned",
    )
    play_orders(session, [], 240)
    assert session.check(Build("hall", Tile(1, 0))) == 5
    with pytest.raises(BadFile, match='unknown unit "Hutt"; did you mean "Hut"'):
        huts(parts=["[rules.unit.Hutt]\ncost = 1"])


@pytest.mark.parametrize(
    ("line", "place", "cause"),
    [
        ("Coal = (1 + 2", 8, "has no )"),
        ("Coal = 1 +", 10, "must follow"),
        ("Coal = 0.5 * Ash", 8, "only whole numbers"),
        ("Coal = Cole", 8, 'did you mean "Coal"'),
        ("Coal = Ore", 8, "write map.Ore"),
        ("Coal = mix(1, 2)", 8, 'unknown function "mix"'),
        ("Coal = if(1, 2)", 8, "if takes 3 values, not 2"),
        ("Coal = near(Coal, 2)", 8, "near takes a layer"),
        ("Coal = traffic.Road", 16, "it has no capacity"),
        ("Coal = game.Wind", 13, 'write ruleset = "town"'),
        ("Coal = capacity(Size)", 8, "one of the unit's bins"),
        ("Coal = " + "(" * 300, 1, "limit of 200"),
        ("Size = 2", 1, "is a constant"),
        ("Tier += 1", 1, "the game's own"),
        ("when Coal = 2", 11, "write == to compare"),
        ("when 1 < Coal < 9", 15, "join the two with and"),
        ("harm 3", 1, "needs a say line"),
        ('remedy Hal\nsay "Hm."', 8, 'did you mean "Hall"'),
        ('say "Hm."\nCoal in 1', 1, "only when, say, harm and remedy"),
        ("rate 5 offset 5", 15, "above the limit of 4"),
        ("becomeUnit -id Hal", 16, 'did you mean "Hall"'),
    ],
)
def test_a_wrong_line_is_told_with_its_place(line, place, cause):
    with pytest.raises(BadFile) as bad:
        read_scripts([ScriptSource("a", f"rule work\n{line}\nend\n{HUTS}")], load_ruleset("classic").rules)
    (only,) = bad.value.diagnostics
    assert (only.line, only.column, cause in only.cause) == (2, place, True), only


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("unit A like B\nend\nunit B like A\nend", "which is like it"),
        ("unit A like Nothing\nend", 'unknown unit "Nothing"'),
        (
            "".join(f"unit K{n} like K{n + 1}\nend\n" for n in range(17)) + "unit K17\nend",
            "limit of 16 kinds",
        ),
        ("unit A\nabstract\nsink Shops Tins\nend\nunit B like A\nend", 'unknown bin of B "Tins"'),
        ("unit A\nbin X capacity 1\nconstant X 2\nend", 'has a bin "X" already'),
        ("unit A\nbin X capacity 1\npower X\nend", "only in a town"),
        ("network A capacity 5\nnetwork B joins A", "both need a capacity"),
        ("network A boost G\nglobal G", "boost needs a network that has a capacity"),
        ("network A capacity 0", "at least 1"),
        ("global G adjustable", "needs a capacity"),
        ("map M capacity 5 drift 10", "only a town's maps"),
        ("map M capacity 5\nglobalRule g\nwhen map.M\nend", "has no tile"),
    ],
)
def test_a_wrong_declaration_is_told(script, cause):
    with pytest.raises(BadFile, match=cause):
        level("..", script=script)

"""Reading rule scripts: each slip is blamed once, in its own place, and nothing gives a traceback."""

import random
import re
from pathlib import Path

import pytest

from mmv_arcade.content.levels import read_level
from mmv_arcade.content.rulesets import load_ruleset
from mmv_arcade.content.scripts import ScriptSource, parse_scripts, read_scripts
from mmv_arcade.formats import limits
from mmv_arcade.formats.diagnostics import BadFile
from tests.making import game, level_text, unit

CLASSIC = load_ruleset("classic").rules
GOOD = """\
unit Sawmill
    about "Saws logs. # is no comment here."
    bin Logs capacity 20 start 8
    bin Planks capacity 10
    rules sawLogs shipPlanks
    radius 1
    look workshop while Logs
end
global Carpenters capacity 50 start 6 shown
map Trees capacity 100 forest 90 diffuse 10 spill look trees
extend city
    bin Planks capacity 40
    sink Builders Planks
end
zone Harbour
    rules openMills
end
unitRule sawLogs
    rate 20  # a comment
    test local Powered is 1
    global Money in 1
    Logs in 2
    local Planks out 3
    successEvent effect sawdust
    onFail fellTree
end
network Road cost 3 look road
agent Cart ticksPerTile 2
rule fellTree
    applyCount 1 2
    map Trees in 5
    local Logs out 1
end
unitRule shipPlanks
    options -sendTo Builders
            -via Cart -using Road
    local Planks in 3
    agent Planks out 3
end
zoneRule openMills
    timeTrigger Day 0.25
    sample random -count 2
    test Carpenters greater 3
    test beside Road atMost 1
    createUnit -id Sawmill
end
"""

# What is replaced; its replacement, with @ where the mistake is; and part of the message.
SLIPS = [
    ("Logs in 2", "@Lgos in 2", 'unknown bin or global "Lgos"; did you mean "Logs"?'),
    ("Logs in 2", "Logs @inn 2", 'did you mean "in"?'),
    ("Logs in 2", "Logs in @-2", "at least 0"),
    ("Logs in 2", "Logs in @2.5", "a whole number"),
    ("Logs in 2", "Logs in @1000000001", "above the limit of 1,000,000,000"),
    ("Logs in 2", "Logs in 2 @two", "one word too many"),
    ("Logs in 2", "@Trees in 2", "write map before it"),
    ("Logs in 2", "@Powered in 1", "can test it, but not change it"),
    ("Logs in 2", "test Logs @in 2", "can only test"),
    ("Logs in 2", "@sample random -count 2", "cannot stand in a unitRule"),
    ("Logs in 2", "@timeTrigger Day 0.5", "only one rate or timeTrigger; the other is on line 19"),
    ("Logs in 2", "@-via Cart", "must continue an options line"),
    ("Logs in 2", "@options -via Cart", "no agent line"),
    ("Powered is 1", "Powered @is", 'a number must follow "is"'),
    ("greater 3", "greater 3 @4", "one word too many"),
    ("global Money in 1", "global @Money", "must follow"),
    ("test Carpenters", "test @local Carpenters", "local cannot stand in a zoneRule"),
    ("rules sawLogs", "@rule sawLogs", 'did you mean "rules"?'),
    ("rules openMills", "@rule openMills", 'did you mean "rules"?'),
    ("rules openMills", "rules @sawLogs", "only a zoneRule can be listed here"),
    ("unit Sawmill", "unit Sawmill @Yard", "one word too many"),
    ("extend city\n", "@", "must stand inside a block"),
    ("unitRule sawLogs", "unitRule @sawLogs:", "cannot be the name"),
    ("radius 1", "radius 1\nend\n@power 1", "must stand inside a block"),
    ("radius 1", "radius @65", "above the limit of 64"),
    ("radius 1", "bin @logs capacity 1", "has a bin"),
    ('"Saws logs. # is no comment here."', "@“Saws”", "curly quotes"),
    ("Planks capacity 10", "@Planks", "needs a capacity"),
    ("start 8", "@start 21", "above the capacity, 20"),
    ("start 8", "start 8 @start 9", "here twice"),
    ("diffuse 10", "diffuse @21", "above the limit of 20"),
    ("look road", "look @raod", 'did you mean "road"?'),
    ("zone Harbour", "@end\nzone Harbour", "no block for this end"),
    ("zone Harbour", "global @Money\nzone Harbour", "the game's own"),
    ("zone Harbour", "global @CARPENTERS\nzone Harbour", "declared already, on line 9"),
    ("extend city", "extend @cty", 'did you mean "city"?'),
    ("-via Cart", "-via Cart @-via Cart", "only one -via"),
    ("agent Planks out", "agent @Logs out", 'unknown load for Builders "Logs"'),
    ("agent Planks out 3", "@agent Planks in 3", "agent RESOURCE out N"),
    ("applyCount 1 2", "applyCount 2 @1", "at least 2"),
    ("applyCount 1 2", "onSuccess @sawLogs", "loop: sawLogs to fellTree to sawLogs"),
    ("onFail fellTree", "onFail @openMills", "is a zoneRule"),
    ("Day 0.25", "Day @6am", "a fraction from 0 to 1"),
]


def mistakes_in(text):
    return parse_scripts([ScriptSource("test.rules", text)], CLASSIC)[1]


def place_of(offset, text):
    return text.count("\n", 0, offset) + 1, offset - text.rfind("\n", 0, offset)


def places(mistakes):
    return [(mistake.line, mistake.column) for mistake in mistakes]


def marked_place(text):
    """Of the first word from the @ on."""
    plain, offset = text.replace("@", ""), text.index("@")
    return place_of(len(plain) - len(plain[offset:].lstrip()), plain)


@pytest.mark.parametrize(("old", "new", "cause"), SLIPS, ids=[new for _, new, _ in SLIPS])
def test_a_slip_is_blamed_once_in_its_place(old, new, cause):
    marked = GOOD.replace(old, new, 1)
    (mistake,) = mistakes_in(marked.replace("@", ""))
    assert places([mistake]) == [marked_place(marked)] and cause in mistake.cause


def test_any_keyword_or_use_of_a_name_that_is_misspelt_is_blamed_once_with_the_right_spelling():
    declaring = r"^(?:unit|global|map|zone|network|agent|\w*[rR]ule) |bin |sink |effect |look (?=workshop)"
    # Where any spelling would do: a name as it is declared, a sentence or a comment.
    free = re.finditer(rf'(?:{declaring})(\w+)|(".*"|#.*)', GOOD, re.MULTILINE)
    offsets = {offset for found in free for offset in range(*found.span(found.lastindex))}
    words = [word for word in re.finditer(r"-?[a-zA-Z]+", GOOD) if word.start() not in offsets]
    assert len(words) > 90
    for word in words:
        mistakes = mistakes_in(f"{GOOD[: word.end()]}x{GOOD[word.end() :]}")
        assert places(mistakes) == [place_of(word.start(), GOOD)], word[0]
        assert f'did you mean "{word[0]}"?' in mistakes[0].cause


def test_any_end_that_is_left_out_is_blamed_on_its_block_alone():
    for end in re.finditer("^end\n", GOOD, re.MULTILINE):
        (mistake,) = mistakes_in(GOOD[: end.start()] + GOOD[end.end() :])
        heading = [*re.finditer(r"^\w", GOOD[: end.start()], re.MULTILINE)][-1]
        assert "has no end" in mistake.cause and places([mistake]) == [place_of(heading.start(), GOOD)]


def test_all_the_mistakes_of_all_the_files_come_in_one_run(cli):
    Path("a.rules").write_text(GOOD.replace("unit Sawmill", "unti Sawmill").replace("radius 1", "radius one"))
    Path("b.rules").write_text("rule fellTree\n  rate 0\n  global Carpenter in 1\nend\n")
    result = cli("rules", "check", "a.rules", "b.rules")
    found = re.findall(r"\w\.rules:\d+:\d+", result.stderr)
    assert result.exit_code == 1
    assert found == ["a.rules:1:1", "a.rules:6:12", "b.rules:1:6", "b.rules:2:8", "b.rules:3:10"]


def test_rules_check_takes_its_files_together_and_names_any_that_it_cannot_read(cli):
    for name, half in zip("ab", GOOD.split("network Road cost 3 look road"), strict=True):
        Path(name).write_text(half)
    Path("c").write_text("network ROAD")
    assert cli("rules", "check", "a", "b", "c").stderr == "No mistakes. Kinds of unit: 1. Rules: 4.\n"
    assert cli("rules", "check", "a", "b").exit_code == 1
    assert "d: cannot be read" in cli("rules", "check", "a", "d").stderr


def test_an_unscoped_name_is_the_bin_or_the_global_but_not_both():
    (mistake,) = mistakes_in(GOOD + "global Logs")
    assert (mistake.line, mistake.cause.partition(";")[0]) == (22, '"Logs" is both a bin and a global')


@pytest.mark.parametrize(
    "written",
    [
        'script = """\nglobal A\n  global B @strat 1\n"""',
        'script = """   \nglobal A\nglobal B @strat 1"""',
        'script = """global B @strat 1\n"""',
        "script = '''\n# C:\\new\\u0041\nglobal B @strat 1'''",
        "\"script\"='global É @strat 1'",
        r'script = "global A\n\tglobal \u00c9 @strat 1"  # \n',
        'script = """\nunit U\nabout \\"a\\\\b\\"\nend\nglobal B \\\n\n   @strat 1"""',
    ],
)
def test_a_mistake_in_a_script_inside_a_level_has_its_place_in_the_level(written):
    marked = f'description = "é = script"\n{written}\n{level_text("..")}'
    with pytest.raises(BadFile) as bad:
        read_level(marked.replace("@", ""), "level.toml")
    assert (
        places(bad.value.diagnostics) == [marked_place(marked)]
        and bad.value.diagnostics[0].file == "level.toml"
    )


def test_a_resource_may_be_spelt_like_a_keyword_and_keeps_its_own_spelling():
    script = (
        "globalRule rate\nrate out 1\nend out 2\ntest unit is 0\nend\nglobal Rate\nglobal END\nglobal Unit"
    )
    assert game(".", script=script).report()["globals"] == {"Rate": 1, "END": 2, "Unit": 0}


def test_a_mangled_script_is_refused_with_true_places_or_else_runs():
    luck, pieces, ran = random.Random(1), re.findall(r"\S+|\n", GOOD), 0
    odd = [
        "",
        '"',
        "#",
        "-",
        "0",
        "-0",
        "1000000000",
        "9" * 3000,
        "²",
        "٣",
        "ß",
        "\x1b[2J",
        "\u2028",
        ".",
        "\n",
        "end",
    ]
    for _ in range(700):
        mangled = pieces.copy()
        for _ in range(luck.choice((1, 1, 1, 2, 20))):
            start = luck.randrange(len(mangled))
            mangled[start : start + luck.choice((0, 1, 1, 5))] = luck.choices(
                luck.choice((odd, pieces)), k=luck.randint(0, 2)
            )
        mistakes = mistakes_in(text := " ".join(mangled))
        for mistake in mistakes:
            assert not text.split("\n")[mistake.line - 1][mistake.column - 1].isspace()
            assert "\x1b" not in str(mistake)
        if not mistakes:
            ran += game("..", unit("Sawmill", 0), script=text, ticks=20).tick == 20
    assert ran > 30


@pytest.mark.parametrize("variant", [str.upper, lambda text: text.replace("\n", " " * 5000 + "\n\t\n")])
def test_letter_case_and_blank_space_change_nothing(variant):
    scripts = GOOD, variant(GOOD)
    reports = [game("T.", unit("sawmill", 1), script=script, ticks=40).report() for script in scripts]
    assert [[*report["units"][0]["bins"].values()] for report in reports] == [[4, 6], [4, 6]]


def numbered(line, count):
    return "".join(f"{line.format(n=n, next=n + 1)}\n" for n in range(count))


@pytest.mark.parametrize(
    ("script", "most"),
    [
        (lambda count: numbered("map m{n} capacity 1", count), limits.DECLARATIONS["map"]),
        (lambda count: numbered("rule r{n}\nend", count), limits.DECLARATIONS["rule"]),
        (lambda count: numbered("extend city\nend", count), limits.DECLARATIONS["extend"]),
        (lambda count: f"unit U\n{numbered('bin b{n} capacity 1', count)}end", limits.BINS),
        (lambda count: f"rule r\n{numbered('Money in 1', count)}end", limits.RULE_LINES),
        (lambda count: numbered("rule r{n}\nfailEvent alert e{n}\nend", count), limits.EVENTS),
        (
            lambda count: numbered("rule r{n}\nonFail r{next}\nend", count - 1) + f"rule r{count - 1}\nend",
            limits.CHAIN,
        ),
    ],
)
def test_each_limit_can_be_reached_and_is_named_once_when_passed(script, most):
    assert read_scripts([ScriptSource("test.rules", script(most))], CLASSIC)
    for count in (most + 1, most + 9):
        (mistake,) = mistakes_in(script(count))
        assert f"above the limit of {most:,}" in mistake.cause


def test_reading_stops_at_the_limit_on_words_and_at_too_many_mistakes(monkeypatch):
    assert len(mistakes_in("what\n" * 1000)) == 201
    assert "above the limit of 4,000 letters" in mistakes_in("global " + "a" * 4000)[0].cause
    monkeypatch.setattr(limits, "SCRIPT_WORDS", 20)
    assert [(one.line, one.cause) for one in mistakes_in(GOOD)] == [
        (7, "scripts are above the limit of 20 words")
    ]


@pytest.mark.parametrize("slip", ["xtock123Price", "stock123Prize"])
def test_the_nearest_name_is_found_among_a_thousand(slip):
    (mistake,) = mistakes_in(f"{numbered('global stock{n}Price', 1000)}rule r\n{slip} in 1\nend")
    assert 'did you mean "stock123Price"?' in mistake.cause

"""`level check`, `level new` and `level schema`."""

import json
import re
from pathlib import Path

import pytest

from mmv_arcade.content.checking import check
from mmv_arcade.content.shipped import find_level, shipped_levels
from mmv_arcade.formats.paths import RESOURCES
from tests.making import city, level_text, plant

# Each line that is marked has one mistake, and the others have none.
RIDDLED = '''name = “Riddled”  # curly quotes
seed = "7"  # must be a whole number
scripts = ["mill.rules"]
[map]
terrain = """
..~~..T
..~~..:^
...x....
........
"""
[[ctiy]]  # did you mean "city"?
at = [2, 1]  # Nothing can be built on water
[[plant]]
kind = "cole"  # did you mean "coal"?
at = [0]  # two whole numbers
[[plant]]
knd = "gas"  # did you mean "kind"?
at = [0, 3]
tier = 4  # above rules.max_tier
fuel.coal = 5  # gas burns gas or oil
fuel.gas = -1  # at least 0
[[unit]]
kind = "Mil"  # did you mean "Mill"?
at = [1, 3]
[[unit]]
kind = "Mill"
at = [0, 3]  # Something already stands there
[goal]
money = 1
money = 2  # cannot overwrite
[rules]
blocks = ["rok"]  # did you mean "rock"?
plant.wnid.cost = 1  # did you mean "wind"?
'''


def found(text):
    _, mistakes, warnings = check("f", text)
    return [f"{one.line}: {one.cause}" for one in (*mistakes, *warnings)]


def test_one_run_finds_every_mistake_of_syntax_type_meaning_terrain_and_script(cli):
    Path("l.toml").write_text(RIDDLED, encoding="utf-8")
    Path("mill.rules").write_text("unit Mill\n  rules grnd\nend\nunitRule grind\nend\n")
    result = cli("level", "check", "l.toml", "--json")
    expected = {
        ("l.toml", number): line.partition("  # ")[2]
        for number, line in enumerate(RIDDLED.split("\n"), 1)
        if "  # " in line
    }
    expected |= {("l.toml", 6): "7 tiles, but most have 8", ("l.toml", 8): 'unknown terrain "x"'}
    expected["mill.rules", 2] = 'did you mean "grind"?'
    findings = json.loads(result.stdout)
    assert result.exit_code == 1
    assert sorted((one["file"], one["line"]) for one in findings) == sorted(expected)
    for one in findings:
        assert expected[one["file"], one["line"]] in one["message"]
    assert "mill.rules:2:9: unknown rule" in result.stderr
    assert "     2 |   rules grnd\n       |         ^\n" in result.stderr


@pytest.mark.parametrize(
    "parts",
    [
        ['[rules]\nmax_tier = "5"', city(0, tier=5)],
        ['[rules]\nplant.peat = { new = "yes" }', plant("peat", 0)],
        ['[rules]\nplant.peat = { new = true, burn = 1, fuels = "coal" }', plant("peat", 0, coal=1)],
        ["[[city]]\nat = [0, true]", city(0, 0)],
        ["[[plant]]\nat = [0, 0]"],
        ["[[plant]]\nkind = 5\nat = [0, 0]"],
        ["[start]\nmonee = 5"],
    ],
)
def test_one_slip_is_one_mistake(parts):
    assert len(found(level_text("..", *parts))) == 1


def test_what_a_missing_script_may_declare_is_not_called_unknown():
    text = 'scripts = ["gone.rules"]\n' + level_text("..", '[[unit]]\nkind = "Mill"\nat = [0, 0]')
    assert found(text) == ['1: there is no file "gone.rules" in the level\'s folder']


def test_a_boards_mistakes_come_in_one_run_too():
    text = find_level("makers-valley").read_text(encoding="utf-8")
    for old, new in (
        ("rounds = 20", 'rounds = "20"'),
        ("alliance_bonus", "aliance_bonus"),
        ("^TT...........T", "^TT..........T"),
        ('kind = "resource"', 'kind = "resorce"'),
        ('model = "dump"', 'model = "dmp"'),
        ("at = [12, 12]", "at = [6, 7]"),
    ):
        text = text.replace(old, new, 1)
    causes = ["whole number", '"alliance_bonus"?', "14 tiles", "stands on water", '"resource"?', '"dump"?']
    assert all(cause in message for cause, message in zip(causes, found(text), strict=True))


LIT = city(0), plant("coal", 1, coal=2)
ONLY_GAS = "\n".join(
    f"plant.{kind}.buildable = false" for kind in ("coal", "nuclear", "hydro", "solar", "wind")
)


@pytest.mark.parametrize(
    ("terrain", "parts", "warning"),
    [
        (".^.", [city(0)], "nothing can reach the city at [0, 0]"),
        (".~.", [city(0)], None),
        (".TT.", [city(0), f"[rules]\n{ONLY_GAS}"], None),
        (".TTT.", [city(0), f"[rules]\n{ONLY_GAS}"], "nothing can reach"),
        (".TTT.", [city(0), f"[rules]\n{ONLY_GAS}", "[[event]]\nrules.plant.nuclear.buildable = true"], None),
        ("..", [*LIT, "[goal]\ncities_powered = 1"], "already met"),
        ("..", [*LIT, "[goal]\ncities_powered = 1\nhold_days = 1"], "already met"),
        ("..", [*LIT, "[goal]\ncities_powered = 1\nhold_days = 3"], None),
        ("..", ["[goal]\ndeadline_days = 3"], "has no conditions"),
        ("..", ["[goal]\nlevel = 2\nhold_days = 4\ndeadline_days = 3"], "cannot be held for 4 days"),
        ("..", ["[goal]\ncities_powered = 2\n[rules]\ncity.buildable = false"], "asks for 2 cities"),
    ],
)
def test_warnings_do_not_fail_the_check(cli, terrain, parts, warning):
    Path("l").write_text(level_text(terrain, *parts))
    result = cli("level", "check", "l")
    warnings = re.findall(r"^l:\d+:\d+: warning: (.*)", result.stderr, re.MULTILINE)
    assert result.exit_code == 0 and not result.stdout
    assert [warning in one for one in warnings] == [True] if warning else not warnings


def test_one_bad_file_does_not_hide_the_next(cli):
    Path("latin").write_bytes('name = "Pönd"'.encode("latin-1"))
    Path("long").write_text(f'name = "{"x" * 500}" oops')
    result = cli("level", "check", "gone", ".", "latin", "long", "coast")
    assert result.exit_code == 1
    for part in (
        "gone: no such file",
        "this folder has no level",
        "latin:1:10: this is not Unicode",
        'xx" oops\n',
    ):
        assert part in result.stderr
    assert result.stderr.endswith("No mistakes in coast.\n")


def test_the_shipped_levels_have_no_mistakes_and_no_warnings():
    assert [found for shipped in shipped_levels() for kind in check(shipped.path)[1:] for found in kind] == []


@pytest.mark.parametrize(
    ("flags", "buildings"), [([], 3), (["--ruleset", "grid"], 4), (["--ruleset", "town"], 3)]
)
def test_a_starter_is_clean_as_it_is_and_with_its_examples_switched_on(cli, flags, buildings):
    assert cli("level", "new", "уровни/new.toml", *flags).exit_code == 0
    text = Path("уровни/new.toml").read_text(encoding="utf-8")
    switched_on = re.sub(r"^# (\[\[|[\w.]+ = )", r"\1", text, flags=re.MULTILINE)
    assert (
        found(text) == found(switched_on) == []
        and len(check("f", switched_on).valid_part.buildings) == buildings
    )


def test_level_new_writes_over_nothing(cli):
    Path("mine").write_text("precious")
    assert cli("level", "new", "mine").exit_code == 1 and Path("mine").read_text() == "precious"


@pytest.mark.parametrize(("what", "flags"), [("level", []), ("board", ["--board"])])
def test_the_schema_describes_every_key_and_the_shipped_copy_is_current(cli, what, flags):
    schema = json.loads(cli("level", "schema", *flags).stdout)
    for table in (schema, *schema["$defs"].values()):
        assert table["additionalProperties"] is False
        assert [key for key, entry in table["properties"].items() if not entry.get("description")] == []
    assert '"null"' not in json.dumps(schema)
    shipped = json.loads((RESOURCES / "schema" / f"{what}.json").read_text(encoding="utf-8"))
    assert shipped == schema, (
        f"run: mmv-arcade level schema {' '.join(flags)} --out resources/schema/{what}.json"
    )

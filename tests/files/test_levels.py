import random

import pytest

from mmv_arcade.content.levels import load_level
from mmv_arcade.content.shipped import shipped_levels
from mmv_arcade.formats.diagnostics import BadFile
from mmv_arcade.sim.power_mode import start

CLEAN = '''name = "Mill Pond"
[map]
terrain = """
..~~..T^
..~~..:^
"""
[[city]]
at = [0, 0]
[[plant]]
kind = "coal"
at = [0, 1]
fuel = { coal = 5 }
[goal]
cities_powered = 1
[rules]
blocks = ["rock"]
plant.wind = { cost = 600, site = "shore" }
'''


@pytest.fixture
def load(tmp_path):
    def load(content, name="level.toml"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_level(path)

    return load


@pytest.fixture
def mistakes(load):
    def mistakes(content):
        with pytest.raises(BadFile) as caught:
            load(content)
        return [str(mistake._replace(file="f")) for mistake in caught.value.diagnostics]

    return mistakes


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        b"\xfe\xff" + CLEAN.encode("utf-16-be"),
        CLEAN.replace("\n", " \t \n"),
        CLEAN.replace("\n..", "\n    ..").replace('= """', '= """\n  \n').replace('\n"""', '\n\n  """'),
        CLEAN.replace("coal", "Coal")
        .replace("wind", "WIND")
        .replace("rock", "Rock")
        .replace("shore", "Shore"),
        'format = 1\nruleset = "Classic"\nscripts = []\nscript = ""\n' + CLEAN,
    ],
    ids=range(9),
)
def test_files_as_people_save_them_read_as_the_clean_one(load, content):
    clean, saved = load(CLEAN), load(content, "уровни/渓谷.toml")
    assert (saved.rules, saved.buildings, saved.goal) == (clean.rules, clean.buildings, clean.goal)
    assert start(saved).hash() == start(clean).hash()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('name = "Mill Pond"', "", "f:1:1: name is missing"),
        ('"Mill Pond"', '" "', "f:1:1: name must not be empty"),
        ('"Mill Pond"', "“Mill Pond”", "f:1:8: not valid TOML: invalid value; this line has curly quotes"),
        ("name =", "format = 2\nfuture = 1\nname =", "f:1:1: this level's format is newer than the game"),
        ("name =", 'ruleset = "clasic"\nname =', 'f:1:1: unknown ruleset "clasic"; did you mean "classic"?'),
        ("name =", 'scripts = ["a"]\nname =', 'f:1:12: there is no file "a"'),
        ("..~~..:^", "..~~..:", "f:5:1: this terrain row has 7 tiles, but the first has 8"),
        ("..~~..:^", "  ..~~.x:^", 'f:5:8: unknown terrain "x"'),
        ('"""\n..~~..T^', '"""..~~..?^', 'f:3:20: unknown terrain "?"'),
        ("..~~..T^\n..~~..:^", "", "f:3:1: the terrain is empty"),
        ("..~~..T^", "." * 513, "f:3:1: a side of the map is 513 tiles, above the limit of 512"),
        ("[[city]]", "[city]", "f:7:2: city must be a list; write [[city]]"),
        ("at = [0, 0]", "", "f:7:1: city #1.at is missing"),
        ("at = [0, 0]", "at = [0]", "f:8:1: city #1.at must be two whole numbers"),
        (
            "at = [0, 0]",
            "at = [2, 0]",
            "f:8:1: the city at [2, 0] cannot stand there. Nothing can be built on water",
        ),
        ("at = [0, 0]", "at = [0, 1]", "f:11:1: the plant at [0, 1] cannot stand there. Something already"),
        ("at = [0, 0]", "at = [0, 0]\ntier = 4", "f:9:1: tier 4 is above rules.max_tier, which is 3"),
        ("at = [0, 0]", "at = [0, 0]\ntier = 101", "f:9:1: city #1.tier is above the limit of 100"),
        ("at = [0, 0]", "at = [0, 0]\nteir = 1", 'f:9:1: unknown key "teir"; did you mean "tier"?'),
        ('"coal"', '"cole"', 'f:10:1: unknown plant "cole"'),
        ("coal = 5", "gas = 5", 'f:12:10: coal burns coal, not "gas"'),
        ("coal = 5", "coal = 5, Coal = 1", 'f:12:20: "coal" is here twice'),
        ("coal = 5", "coal = -5", "f:12:10: plant #1.fuel.coal must be at least 0, not -5"),
        ("coal = 5", "coal = 1000000001", "f:12:10: plant #1.fuel.coal is above the limit of 1,000,000,000"),
        ("coal = 5", "coal = " + "9" * 30, "f:12:10: plant #1.fuel.coal is above the limit of 1,000,000,000"),
        ("coal = 5", "coal = " + "9" * 5000, "a number is above the limit of 1,000,000,000"),
        ("powered = 1", "powered = 1.5", "f:14:1: goal.cities_powered must be a whole number, not 1.5"),
        ("powered = 1", "powered = true", "f:14:1: goal.cities_powered must be a whole number, not true"),
        ("[goal]", "[gaol]", 'f:13:2: unknown key "gaol"; did you mean "goal"?'),
        ('["rock"]', '["rock", "lava"]', "f:16:19: rules.blocks #2 must be"),
        ('["rock"]', "[" * 2000 + "]" * 2000, "nested too deeply"),
        (
            "plant.wind",
            "plant.wnid",
            'f:17:7: unknown plant "wnid"; did you mean "wind"? (new = true adds a kind)',
        ),
        ("cost = 600", 'name = "é", cots = 600', 'f:17:28: unknown key "cots"; did you mean "cost"?'),
        ("cost = 600", "new = true", 'f:17:7: the ruleset already has the plant "wind"'),
        ("wind = { cost", "city = { new = true, cost", 'f:17:7: "city" cannot be the name of a plant'),
        ("cost = 600", "burn = 1", 'f:17:7: the plant "wind" has a burn but no fuels'),
        ("cost = 600", 'fuels = ["peat"]', 'f:17:25: unknown fuel "peat"'),
        ("blocks =", "tech.fusion.cost = 1\nblocks =", 'f:16:6: unknown tech "fusion"'),
    ],
    ids=lambda text: text[:24],
)
def test_a_mistake_gets_its_place_and_cause(mistakes, old, new, message):
    assert message in mistakes(CLEAN.replace(old, new))[0]


def test_several_mistakes_come_in_one_run_in_the_files_order(mistakes):
    found = mistakes(CLEAN.replace("wind", "wnid").replace('"coal"', '"cole"').replace(":^", ":"))
    assert [message.split(":")[1] for message in found] == ["5", "10", "17"]


def test_text_that_is_not_unicode_is_placed(mistakes):
    assert mistakes(CLEAN.replace("Pond", "Pönd").encode("latin-1")) == [
        "f:1:15: this is not Unicode text; save the file as UTF-8"
    ]
    assert "not Unicode" in mistakes(CLEAN.encode("utf-16-le"))[0]


def test_a_huge_file_is_refused_unread(mistakes):
    assert mistakes(CLEAN + "#" * 8 * 1024 * 1024) == ["f: the file is above the limit of 8 MB"]


def test_a_files_text_cannot_steer_the_terminal(mistakes):
    assert 'unknown key "\\x1b[2J"' in mistakes('"\\u001b[2J" = 1\n' + CLEAN)[0]


def test_mangled_levels_load_or_are_refused_and_never_crash(load):
    luck, refused = random.Random(1), 0
    scraps = [
        "",
        "[",
        "]",
        "{}",
        "[]",
        '"',
        "=",
        "\n",
        "-1",
        "1e9",
        "true",
        ".",
        "value",
        "key_line",
        "[[city]]\n",
    ]
    for _ in range(600):
        start_at = luck.randrange(len(CLEAN))
        try:
            start(load(CLEAN[:start_at] + luck.choice(scraps) + CLEAN[start_at + luck.randrange(9) :])).step()
        except BadFile as bad:
            refused += 1
            assert all(mistake.line and mistake.cause for mistake in bad.diagnostics)
    assert 300 < refused < 600


def test_the_four_landscapes_differ_in_their_rules():
    levels = {shipped.id: load_level(shipped.path) for shipped in shipped_levels("landscape")}
    assert list(levels) == ["river-valley", "coast", "desert", "mountains"]
    assert all(level.ground.terrain.shape == (24, 24) for level in levels.values())
    assert len({repr(level.rules) for level in levels.values()}) == 4

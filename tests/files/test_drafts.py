"""Editing a level's text, and saving it."""

import random
import re

import numpy as np
import pytest
import tomli

from mmv_arcade.content.editing.area import Area
from mmv_arcade.content.editing.edits import CannotEdit, LevelText, Margins
from mmv_arcade.content.file_watcher import FileWatcher
from mmv_arcade.content.levels import read_level
from mmv_arcade.content.shipped import shipped_levels
from mmv_arcade.engine.tiles import Terrain, Tile
from mmv_arcade.profile.own_levels import free_path
from mmv_arcade.runtime.draft import ChangedOutside, Draft
from mmv_arcade.sim.glassbox.layers import Layers
from mmv_arcade.sim.power_mode import start

BY_HAND = '''# top
name = 'Pond'   # the name
script = """
network Road cost 1  # not = [a] comment
zone Housing
end
zone Works
end
"""

# the map
[map]
terrain = """

  ....
  ....
  ....
"""  # legend

# the first city
[[city]]  # Ashford
at = [ 0, 0 ]  # a corner

# a plant
[[plant]]
kind = "Coal"
at = [1, 0]
fuel = { Coal = 5 }

# the second city
[[city]]
at = [3, 2]

# the goal
[goal]
money = 1_000

# the rules
[rules]
plant.Wind = { cost = 5 }
city.cost = 4

[rules.plant.gas]
cost = 3
# the end'''
IN_BRACKETS = """name = "Pond"  # one
script = "network Road cost 1"
map = { terrain = "....\\n....\\n...." }
city = [
    { at = [0, 0] },  # two
    { at = [3, 2] },
]
plant = [{ kind = "coal", at = [1, 0], fuel = { coal = 5 } }]
goal.money = 1000
rules = { plant = { wind = { cost = 5 } } }
"""


def comments(text):
    return re.findall(r"#.*", text)


def mask(*tiles):
    tiles_hit = np.zeros((3, 4), dtype=bool)
    for x, y in tiles:
        tiles_hit[y, x] = True
    return tiles_hit


@pytest.mark.parametrize(
    ("edit", "old", "new"),
    [
        (lambda t: t.with_key(("name",), 'A "B"'), "'Pond'", r'"A \"B\""'),
        (lambda t: t.with_key(("seed",), 3), 'end\n"""\n', 'end\n"""\nseed = 3\n'),
        (lambda t: t.with_key(("goal", "money"), 1000), "", ""),
        (lambda t: t.with_key(("goal", "level"), 2), "1_000\n", "1_000\nlevel = 2\n"),
        (lambda t: t.with_key(("start", "money"), 5), "# the end", "# the end\n\n[start]\nmoney = 5"),
        (lambda t: t.with_key(("plant", 0, "fuel", "coal"), 9), "Coal = 5", "Coal = 9"),
        (
            lambda t: t.with_key(("rules", "plant", "wind", "buildable"), False),
            "t = 5 }",
            "t = 5, buildable = false }",
        ),
        (
            lambda t: t.with_key(("rules", "plant", "gas", "buildable"), False),
            "= 3\n",
            "= 3\nbuildable = false\n",
        ),
        (lambda t: t.with_key(("rules", "plant", "coal", "cost"), 1), "= 4\n", "= 4\nplant.coal.cost = 1\n"),
        (lambda t: t.with_entries("city", {"at": [2, 2]}), "[3, 2]\n", "[3, 2]\n\n[[city]]\nat = [2, 2]\n"),
        (lambda t: t.without(("city", 0)), "[[city]]  # Ashford\nat = [ 0, 0 ]  # a", "# Ashford\n# a"),
        (lambda t: t.painted(mask((1, 2)), Terrain.WATER), '....\n"""', '.~..\n"""'),
    ],
)
def test_an_edit_changes_only_what_it_must(edit, old, new):
    assert edit(LevelText(BY_HAND)).text == BY_HAND.replace(old, new, 1)


@pytest.mark.parametrize("text", [BY_HAND, IN_BRACKETS], ids=["tables", "brackets"])
def test_random_edits_do_what_they_say_and_lose_no_comment(text):
    luck, level = random.Random(1), LevelText(text)
    keys = [
        ("seed",),
        ("start", "money"),
        ("goal", "level"),
        ("goal", "globals", "Two words"),
        ("goal", "money"),
    ]
    keys += [("rules", "plant", kind, "cost") for kind in ("wind", "gas", "coal")]
    for _ in range(300):
        before = {key: level.get(*key) for key in keys} | {("city",): level.get("city") or []}
        key, roll = luck.choice(keys), luck.random()
        if roll < 0.6:
            before[key] = luck.choice((None, luck.randrange(99)))
            level = level.with_key(key, before[key])
        elif roll < 0.8 or not before["city",]:
            entry = {"at": [luck.randrange(4), luck.randrange(3)]}
            level, before["city",] = level.with_entries("city", entry), [*before["city",], entry]
        else:
            index = luck.randrange(len(before["city",]))
            level = level.without(("city", index))
            before["city",] = [entry for n, entry in enumerate(before["city",]) if n != index]
        assert {key: level.get(*key) for key in keys} | {("city",): level.get("city") or []} == before
        assert comments(level.text) == comments(text)


@pytest.mark.parametrize("text", [BY_HAND, IN_BRACKETS], ids=["tables", "brackets"])
def test_resizing_keeps_all_on_its_ground_and_takes_what_is_cut(text):
    level = LevelText(text + '\n[[step]]\ntext = "Here"\nat = [2, 1]').painted(mask((3, 1)), Terrain.WATER)
    level = level.with_entries("paint", {"network": "Road", **Area(0, 1, 2, 1).corners})
    made = read_level(level.resized(Margins(left=-1, top=2, right=1)).text, "f")
    assert [(building.kind, building.at) for building in made.buildings] == [
        ("city", (2, 4)),
        ("coal", (0, 2)),
    ]
    assert np.argwhere(made.ground.terrain == Terrain.WATER).tolist() == [[3, 2], [3, 3]]
    assert (made.paints[0].start, made.paints[0].end, made.steps[0].at) == ((0, 3), (1, 3), (1, 3))
    with pytest.raises(CannotEdit, match="1 to 512"):
        level.resized(Margins(right=509))


def test_erasing_takes_its_rectangle_out_of_the_paint_and_leaves_the_rest_as_it_was():
    def zones(level):
        return np.stack(list(start(read_level(level.text, "f")).world.resource(Layers).zones.values()))

    luck, level = random.Random(2), LevelText(BY_HAND)
    for _ in range(60):
        painted, erased = (
            Area.between(*(Tile(luck.randrange(4), luck.randrange(3)) for _ in "ab")) for _ in "ab"
        )
        level = level.with_entries("paint", {"zone": luck.choice(("Housing", "Works")), **painted.corners})
        kept = np.array([not erased.holds(Tile(x, y)) for y in range(3) for x in range(4)])
        expected, level = zones(level) & kept, level.cleared(erased)
        assert np.array_equal(zones(level), expected)


def test_painting_mends_a_rows_length_and_a_strange_symbol():
    level = LevelText('map.terrain = """\n....\n..\n.x.."""').painted(mask((0, 1), (1, 2)), Terrain.SAND)
    assert tomli.loads(level.text)["map"]["terrain"] == "....\n:...\n.:.."


@pytest.mark.parametrize(("text", "words"), [("name = ", "not valid TOML"), ("start = 5", "error in start")])
def test_an_edit_that_cannot_be_made_says_why(text, words):
    with pytest.raises(CannotEdit, match=words):
        LevelText(text).with_key(("start", "money"), 1)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("ends", [["\n"], ["\r\n"], ["\r\n", "\n", "\r\n"]])
def test_saving_keeps_the_encoding_and_the_line_ends(tmp_path, encoding, ends):
    def saved(text):
        ended = re.sub("\n", lambda end: ends[text.count("\n", 0, end.start()) % len(ends)], text)
        return ("\N{BYTE ORDER MARK}" * (encoding == "utf-16-be") + ended).encode(encoding)

    (path := tmp_path / "пруд.toml").write_bytes(saved(BY_HAND))
    draft = Draft.open(path)
    draft.save("")
    assert path.read_bytes() == saved(BY_HAND)
    draft.change(draft.text.replace("Pond", "Пруд"), "the name")
    draft.save("")
    assert Draft.open(path).text == draft.text and not draft.unsaved
    assert len(ends) > 1 or path.read_bytes() == saved(draft.text)


def test_every_shipped_file_is_saved_byte_for_byte_and_takes_an_edit_and_its_reverse(tmp_path):
    for shipped in shipped_levels():
        (path := tmp_path / shipped.id).write_bytes(shipped.path.read_bytes())
        draft = Draft.open(path)
        grown = LevelText(draft.text).resized(Margins(right=1, bottom=2))
        draft.change(grown.resized(Margins(right=-1, bottom=-2)).text, "")
        draft.save("")
        assert path.read_bytes() == shipped.path.read_bytes()


def test_a_save_that_fails_midway_leaves_the_old_file(tmp_path, monkeypatch):
    (path := tmp_path / "l.toml").write_text("old")
    draft = Draft.open(path)
    draft.change("new", "")

    def disk_full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", disk_full)
    with pytest.raises(OSError, match="No space"):
        draft.save("")
    assert draft.unsaved and path.read_text() == "old" and list(tmp_path.iterdir()) == [path]


def test_a_file_that_appears_under_a_new_draft_is_not_written_over(tmp_path):
    draft = Draft("mine", path := tmp_path / "l.toml")
    path.write_text("theirs")
    with pytest.raises(ChangedOutside):
        draft.save("")
    assert draft.save_a_copy("").read_text() == "mine" and path.read_text() == "theirs"


@pytest.mark.parametrize(
    ("name", "file"), [("../Mill Pond", "mill-pond"), ("渓谷", "渓谷"), ("?!", "level"), ("NUL", "nul-level")]
)
def test_a_new_levels_file_is_named_after_it_and_takes_no_others_place(home, name, file):
    assert Draft("").save(name) == home / "levels" / f"{file}.toml"
    assert free_path(name).name == f"{file}-2.toml"


def test_a_watch_tells_once_of_each_save_of_the_level_or_of_a_script_yet_to_be_written(tmp_path):
    (path := tmp_path / "l.toml").write_text("name = 1")
    watch = FileWatcher(path)
    for file, text in ((path, 'scripts = ["a.rules"]'), (tmp_path / "a.rules", "#"), (path, "half = [")):
        file.write_text(text)
        assert [watch.changed(1) for _ in range(3)] == [False, True, False]

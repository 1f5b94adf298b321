"""An edit made to an excerpt gives what the same edit of the whole text does."""

import random
from functools import partial

import numpy as np
import pytest
import tomli

from mmv_arcade.content.editing import excerpt
from mmv_arcade.content.editing.area import Area
from mmv_arcade.content.editing.edits import LevelText, Margins
from mmv_arcade.content.editing.entries import LISTS
from mmv_arcade.engine.tiles import Terrain, Tile

SIDE = 12
MAP = '[map]\nterrain = """\n' + ("." * SIDE + "\n") * SIDE + '"""\n'


def place(luck):
    return [luck.randrange(SIDE), luck.randrange(SIDE)]


def pairs(luck, name):
    if name in ("paint", "line"):
        return [
            'zone = "Housing"' if name == "paint" else 'kind = "pole"',
            f"from = {place(luck)}",
            f"to = {place(luck)}",
        ]
    return [f"at = {place(luck)}", *['kind = "coal"'] * (name != "city")]


def in_tables(luck):
    parts = ['name = "Tables"\n', MAP]
    for number in range(90):
        name = luck.choice(("city", "city", "plant", "plant", "unit", "paint", "line"))
        parts.append(luck.choice(("", "\n", f"\n# above {number}\n", "  ")) + f"[[{name}]]\n")
        parts += [pair + luck.choice(("\n", "\n", f"  # [[city]] {number}\n")) for pair in pairs(luck, name)]
        parts.append("[plant.fuel]\ncoal = 1\n" * (name == "plant" and luck.random() < 0.3))
        parts.append("\n[goal]\nmoney = 5\n" * (number == 40))
    return "".join(parts)


def in_brackets(luck, gap):
    lists = [
        f"{name} = [" + "".join(f"{{ {', '.join(pairs(luck, name))} }},{gap}" for _ in range(count)) + "]\n"
        for name, count in (("city", 35), ("paint", 3), ("plant", 20), ("line", 30))
    ]
    return 'name = "Brackets"\n' + "".join(lists) + MAP


def scattered(luck):
    return in_tables(luck) + "[[unit]]\nat = [0, 0]\n[start]\nmoney = 1\n[unit.bins]\nLogs = 1\n"


def random_edit(luck, level):
    name = luck.choice([name for name in LISTS[:3] if level.get(name)])
    entry = name, luck.randrange(len(level.get(name)))
    at, kind, number = place(luck), luck.choice(LISTS[:3]), luck.randrange(3)
    area = Area.between(Tile(*at), Tile(at[0] + luck.randrange(2), at[1]))
    end = level.tile("line", luck.randrange(len(level.get("line"))), "to")
    tiles = np.eye(len(level.get("map", "terrain").split()), SIDE, number, dtype=bool)
    return luck.choice(
        [
            lambda text: text.with_entries(kind, {"at": at}),
            lambda text: text.with_entries("paint", {"zone": "Works", **area.corners}),
            lambda text: text.without(entry),
            lambda text: text.with_line("cable", Tile(*at), end),
            lambda text: text.moved(end, Tile(*at)),
            lambda text: text.removed(end),
            lambda text: text.with_key((*entry, "at"), at),
            lambda text: text.with_key((*entry, "tier"), number or None),
            lambda text: text.with_key((*entry, "fuel", "coal"), number),
            lambda text: text.with_key(("goal", "level"), number or None),
            lambda text: text.painted(tiles, Terrain.SAND),
            lambda text: text.cleared(area),
            lambda text: text.resized(Margins(top=int(number == 0))),
        ]
    )


@pytest.mark.parametrize(
    "layout",
    [in_tables, partial(in_brackets, gap=" "), partial(in_brackets, gap="  # {a}\n    "), scattered],
    ids=["tables", "one line", "many lines", "scattered"],
)
def test_random_edits_give_the_text_and_the_index_of_a_whole_reading(layout, monkeypatch):
    luck = random.Random(3)
    level = LevelText(layout(luck))
    assert (len(excerpt.Excerpt(level.text, level.entries, None, []).text) < len(level.text)) == (
        layout is not scattered
    )
    for _ in range(35):
        edit = random_edit(luck, level)
        with monkeypatch.context() as patch:
            patch.setattr(excerpt, "MARK", "")  # which every text holds, so that nothing is left out
            whole = LevelText(edit(LevelText(level.text)).text)
        level = edit(level)
        assert level.text == whole.text and level.get() == tomli.loads(whole.text)
        assert [column.tolist() for column in level.entries] == [column.tolist() for column in whole.entries]


def test_a_text_that_holds_the_marker_is_edited_whole():
    text = f"# {{{excerpt.MARK}=0}},\n" + "[[city]]\nat = [0, 0]\n" * 20
    assert LevelText(text).with_entries("city", {"at": [1, 1]}).text == text + "\n[[city]]\nat = [1, 1]\n"

"""Whatever is in a level, a board or a file of orders, it is read or refused with a place and a cause."""

import json
import random
import re
from contextlib import suppress

import pytest
import tomlkit
from hypothesis import example, given, settings
from hypothesis import strategies as st

from mmv_arcade.content.checking import SourceQuoter, check
from mmv_arcade.content.shipped import find_level
from mmv_arcade.engine.bins import AmountOverflow
from mmv_arcade.formats.diagnostics import BadFile
from mmv_arcade.formats.orders import read_orders
from mmv_arcade.formats.text import _SIGNATURES
from mmv_arcade.sim.level import Level
from mmv_arcade.sim.power_mode import POWER, start
from tests.making import level
from tests.test_manual import examples

SCRIPTED = '''name = "Mill"
script = """
global Planks capacity 9
map Ore capacity 5
network Road cost 1
zone Yard
end
unit Mill
  bin Logs capacity 9
end
"""
map.terrain = "....\\n.~.."
unit = [{ kind = "Mill", at = [0, 0], bins = { Logs = 2 } }]
paint = [
    { network = "Road", from = [1, 0], to = [3, 0] },
    { map = "Ore", value = 2, from = [0, 0], to = [1, 1] },
]
goal = { globals = { Planks = 3 }, hold_days = 1 }
'''
SAMPLES = {
    "level": examples("levels.md", "toml")[-1],
    "story": examples("events.md", "toml")[0],
    "scripted": SCRIPTED,
    "board": find_level("old-harbour").read_text(encoding="utf-8"),
}
SCRAPS = [
    "",
    "[",
    "]",
    "{}",
    '"',
    '"""',
    "=",
    "\n",
    "-1",
    "1e9",
    ".",
    "#",
    "\\",
    "é渓",
    "\x1b",
    "[[city]]\n",
    "“",
]
ODD_VALUES = [0, -1, 7, 10**9, 10**18, 1.5, float("nan"), float("inf"), True, "", "x", "coal", "\0", "../a"]
ODD_VALUES += [
    [],
    [1],
    [0, 0],
    [-1, 10**9],
    [[]],
    ["x"],
    [{}],
    {},
    {"value": 1},
    {"key_line": 1},
    {"at": [0, 0]},
]


def examine(text):
    sound, mistakes, warnings = check("f", text)
    for finding in (*mistakes, *warnings):
        assert finding.cause and finding.column >= 1 and 1 <= finding.line <= text.count("\n") + 1, finding
    if isinstance(sound, Level):  # the editor draws this, whatever the mistakes
        with suppress(AmountOverflow):
            start(sound).step()
    return bool(mistakes)


def slots(data):
    for key, value in list(data.items() if isinstance(data, dict) else enumerate(data)):
        yield data, key
        if isinstance(value, dict | list):
            yield from slots(value)


def scramble(luck, data):
    for _ in range(luck.randint(1, 3)):
        holder, key = luck.choice(list(slots(data)) or [({}, "")])
        roll = luck.random()
        if roll < 0.7 or key == "":
            holder[key] = json.loads(json.dumps(luck.choice(ODD_VALUES)))
        elif roll < 0.85 and isinstance(key, str):
            holder[key[1:] + luck.choice(("", "s"))] = holder.pop(key)
        else:
            del holder[key]
    return data


@pytest.mark.parametrize("sample", SAMPLES)
def test_mangled_text(sample):
    luck, refused = random.Random(1), 0
    assert not examine(SAMPLES[sample])
    for _ in range(200):
        text = SAMPLES[sample]
        for _ in range(luck.randint(1, 3)):
            at = luck.randrange(len(text))
            text = text[:at] + luck.choice(SCRAPS) + text[at + luck.randrange(9) :]
        refused += examine(text)
    assert 60 < refused < 200


@pytest.mark.parametrize("sample", SAMPLES)
def test_sound_toml_with_wrong_values_and_keys(sample):
    luck, plain = random.Random(2), json.dumps(tomlkit.parse(SAMPLES[sample]).unwrap())
    tries = 40 if sample == "board" else 200
    assert sum(examine(tomlkit.dumps(scramble(luck, json.loads(plain)))) for _ in range(tries)) > tries / 2


@settings(max_examples=60)
@example(data=b"PK\x05\x06")
@given(
    data=st.binary()
    | st.text('a="é渓\n\r\x85\u2028').map(lambda text: text.encode("utf-16"))
    | st.text("[]{}=.,\"'\n a1").map(str.encode)
)
def test_any_bytes(tmp_path, data):
    (path := tmp_path / "l.toml").write_bytes(data)
    mistakes = check(path).diagnostics
    if kinds := [kind for signature, kind in _SIGNATURES.items() if data.startswith(signature)]:
        # Hypothesis finds these in the source. Such a file has no lines to point at.
        assert list(map(str, mistakes)) == [f"{path}: this is {kinds[0]}, not a plain text file"]
        return
    assert mistakes and all(
        re.match(r".*l\.toml:\d+:\d+: ", str(one)) and SourceQuoter().quote(one) for one in mistakes
    )


def test_mangled_orders_are_refused_by_line_or_else_can_be_given():
    luck, refused = random.Random(3), 0
    made = level(".... .~..")
    lines = examples("commands.md", "json")[0].replace("8, 14", "0, 0").splitlines()
    lines += ['{"tick": 999, "do": "clear", "from": [0, 0], "to": [1, 1]}']
    for _ in range(1500):
        line = luck.choice(lines)
        at = luck.randrange(len(line))
        if luck.random() < 0.5:
            line = (
                line[:at]
                + luck.choice([*SCRAPS, "9" * 5000, "[" * 5000, "null"])
                + line[at + luck.randrange(6) :]
            )
        else:
            line = json.dumps(scramble(luck, json.loads(line)))
        try:
            orders = read_orders("o", f"{lines[0]}\n{line}", POWER, made)
        except BadFile as bad:
            refused += 1
            assert all(
                mistake.line >= 2 and mistake.column >= 1 and mistake.cause for mistake in bad.diagnostics
            )
        else:
            session = start(made)
            for stamped in orders:
                session.execute(stamped.order)
            session.step()
    assert 1000 < refused < 1500

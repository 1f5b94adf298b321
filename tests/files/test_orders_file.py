import pytest

from mmv_arcade.engine.tiles import Tile
from mmv_arcade.formats.diagnostics import BadFile
from mmv_arcade.formats.orders import load_orders
from mmv_arcade.sim.buildings.orders import Build
from mmv_arcade.sim.economy.fuel import BuyFuel
from mmv_arcade.sim.power_mode import POWER
from tests.making import level

FIRST = '{"tick": 5, "do": "donate", "amount": 1}\n'


@pytest.fixture
def load(tmp_path):
    def load(text, encoding="utf-8"):
        (tmp_path / "orders").write_bytes(text.encode(encoding))
        return load_orders(tmp_path / "orders", POWER, level("."))

    return load


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_blank_lines_letter_case_and_defaults(load, encoding):
    text = (
        '\r\n{"tick": 0, "do": "Build", "kind": "Coal", "at": [1, 2]}  \r\n \r\n'
        '{"tick": 3, "do": "buy_fuel", "fuel": "COAL", "at": [1, 2]}'
    )
    assert load(text, encoding) == [
        (0, Build("coal", Tile(1, 2), 1), 2),
        (3, BuyFuel(Tile(1, 2), "coal", 1), 4),
    ]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"tick": 4, "do": "scrap", "at": [0, 0]}', "2:2: tick 4 goes back; line 1 has 5"),
        ('{"do": "scrap", "at": [0, 0]}', "2:1: tick is missing"),
        ('{"tick": 5, "do": "sell"}', '2:13: unknown order "sell"'),
        ('{"tick": 5}', '2:1: "do" must name the order'),
        (
            '{"tick": 5, "do": "build", "knd": "coal", "at": [0, 0]}',
            '2:28: unknown key "knd"; did you mean "kind"?',
        ),
        ('{"tick": 5, "do": "build", "kind": "fusion", "at": [0, 0]}', '2:28: unknown kind "fusion"'),
        (
            '{"tick": 5, "do": "build", "kind": "coal", "at": [0, 0], "tier": 101}',
            "2:58: tier is above the limit of 100",
        ),
        ('{"tick": 5, "do": "buy_fuel", "fuel": "peat", "at": [0, 0]}', '2:31: unknown fuel "peat"'),
        ('{"tick": 5, "do": "research", "tech": "warp"}', '2:31: unknown tech "warp"'),
        ('{"tick": 5, "do": "donate", "amount": 0}', "2:29: amount must be at least 1, not 0"),
        ('{"tick": 5, "do": "donate", "amount": NaN}', "2:29: amount must be a whole number, not nan"),
        ('{"tick": 5, "do": "donate", "amount": 1, "amount": 2}', '2:29: the key "amount" is here twice'),
        (
            '{"tick": 5, "do": "switch", "at": [0, 0], "on": "yes"}',
            '2:43: on must be true or false, not "yes"',
        ),
        ('{"tick": 5, "do": "scrap", "at": null}', "2:28: at must be two whole numbers"),
        ('{"tick": 5, "do": "clear"}', "2:1: to is missing"),
        (
            "{“tick”: 5}",
            "2:2: not valid JSON: expecting property name enclosed in double quotes; this line has curly",
        ),
        ("[", "2:1: each entry must stand whole on one line"),
        ("[1]", "2:1: each line must be one object"),
        ('{"tick": 5, "do": "donate", "amount": 1, "\\ud800": 1}', "2:1: "),
        ('{"tick": 5, "do": "research", "tech": "\\ud800"}', "2:31: "),
        ("[" * 100000, "2:1: lists are nested too deeply"),
        ('{"tick": ' + "9" * 5000 + "}", "2:1: a number is above the limit"),
    ],
    ids=range(22),
)
def test_a_malformed_line_gets_its_place_and_cause(load, line, message):
    with pytest.raises(BadFile) as caught:
        load(FIRST + line)
    assert f"orders:{message}" in str(caught.value)

"""`level import`, from a real place's heightmap and from maps that Tiled wrote."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from mmv_arcade.content.editing.edits import LevelText
from mmv_arcade.content.levels import load_level
from tests.files.test_weather_files import epw

MAPS = Path(__file__).parent / "maps"
LAND = ["^^T....~~.T", "^T.....~~..", "T.....:~~..", "......:~~:.", "TT....:~~~:", "TTT..:~~~~~"]


def imported(cli, *words):
    result = cli("level", "import", *words, "--out", "out/place.toml")
    assert result.exit_code == 0, result.stderr
    return LevelText(Path("out/place.toml").read_text(encoding="utf-8"))


def test_a_real_place_becomes_a_grid_level_with_towns_that_the_bot_wins(cli):
    Path("home.epw").write_text(epw(), encoding="utf-8")
    heights = MAPS / "salish-sea.png", "--sea-level", 2000, "--rock-line", 3000
    imported(cli, *heights, "--weather", "home.epw", "--towns", 3, "--size", 32)
    level = load_level(Path("out/place.toml"))
    assert level.ground.terrain.shape == (24, 32) and "São Tomé" in level.weather.name
    report = json.loads(cli("solve", "out/place.toml", "--days", 4, "--json").stdout)
    assert len(report["cities"]) == 3 and report["won_at"]


@pytest.mark.parametrize(("dtype", "step"), [(np.uint8, 1), (np.uint16, 256)])
def test_heights_are_pixel_values_or_percents(cli, dtype, step):
    Image.fromarray(np.array([[0, 40, 50, 100, 180, 200, 250]], dtype=dtype) * step).save("hills.png")
    for sea, rock in ((50 * step, 200 * step), ("20%", "80%")):
        text = imported(cli, "hills.png", "--sea-level", sea, "--rock-line", rock, "--towns", 0)
        assert text.get("map", "terrain") == "~~:.TT^\n"


@pytest.mark.parametrize(
    "name",
    sorted(path.name for path in MAPS.iterdir() if path.suffix in (".tmx", ".json") and path.stem != "xml"),
)
def test_a_tiled_map_gives_its_terrain_cities_and_plants(cli, name):
    if name.startswith("zstd"):
        pytest.importorskip("zstd")
    text = imported(cli, MAPS / name)
    assert text.get("map", "terrain").split() == LAND
    assert text.get("city") == [{"at": [3, 2], "name": "Ålby", "tier": 2}]
    assert text.get("plant") == [{"kind": "wind", "at": [4, 1]}]


def test_a_town_is_imported_as_free_play(cli):
    assert imported(cli, MAPS / "csv.tmx", "--ruleset", "town").get("goal") is None
    refused = cli("level", "import", MAPS / "csv.tmx", "--out", "t.toml", "--ruleset", "town", "--towns", 2)
    assert "leave out --towns" in refused.stderr


def test_a_tiled_map_is_scaled_with_its_objects(cli):
    text = imported(cli, MAPS / "csv.tmx", "--size", 22)
    assert text.get("map", "terrain").split()[1] == "^^^^TT........~~~~..TT" and text.get(
        "city", 0, "at"
    ) == [7, 5]


@pytest.mark.parametrize(
    ("name", "old", "new", "cause"),
    [
        ("xml.tmx", "", "", '"XML (deprecated)" is not read'),
        ("csv.tmx", 'width="11"', 'width="5000"', "5,000 tiles, above the limit of 512"),
        ("csv.tmx", "land.tsx", "gone.tsx", "gone.tsx, which cannot be read"),
        ("csv.tmx", "orthogonal", "hexagonal", "no square tiles"),
        ("csv.tmx", "</map>", "", "or it is damaged"),
        ("gzip.tmx", " type=", " other=", "no tile's class names a terrain"),
    ],
)
def test_a_map_that_cannot_be_read_is_refused_with_its_cause(cli, name, old, new, cause):
    shutil.copy(MAPS / "land.tsx", ".")
    Path(name).write_text((MAPS / name).read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    result = cli("level", "import", name, "--out", "level.toml")
    assert (result.exit_code, cause in result.stderr, Path("level.toml").exists()) == (1, True, False)


def test_a_heightmap_above_the_limit_is_refused(cli):
    Image.new("1", (8193, 1)).save("wide.png")
    assert "above the limit of 8,192" in cli("level", "import", "wide.png", "--out", "level.toml").stderr

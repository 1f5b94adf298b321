"""The committed sprites are whole and within their budget. These tests read the files and bake nothing."""

import json
from itertools import pairwise
from pathlib import Path
from statistics import fmean

import pytest
from PIL import Image, ImageStat

from mmv_arcade.content.window_names import looks

ROOT = Path(__file__).resolve().parents[2]
FOLDER = ROOT / "resources" / "sprites"
MANIFEST = json.loads((FOLDER / "sprites.json").read_text(encoding="utf-8"))
FACILITIES = [name.removesuffix("-broken") for name in MANIFEST if name.endswith("-broken")]
MENDED = [
    *((f"{name}-broken", f"{name}-repaired") for name in FACILITIES),
    *((f"shabby-{variant}", f"tidy-{variant}") for variant in range(4)),
]
LOOKS = [
    *("home", "shop", "factory", "workshop", "mine", "well", "sawmill", "yard", "warehouse", "harbour"),
    *("farm", "pump", "firestation", "school", "park"),
    *("flats", "tower", "store", "office", "foundry", "lab", "field", "clinic", "hospital", "police"),
    *("college", "busstop", "landfill", "incinerator", "waterworks", "townhall", "stadium", "spire"),
]
VEHICLES = {"car": 6, "van": 2, "lorry": 2} | dict.fromkeys(
    ("engine", "bus", "schoolbus", "ambulance", "patrol", "dustcart"), 1
)
GRID_KINDS = {"peaker": 2, "battery": 2, "pumped": 1, "works": 2, "homes": 2}  # and their variants


def read(path):
    with Image.open(path) as image:
        return image.convert("RGBA")


def mean(name, mode):
    """Of each channel of the body, where it is solid."""
    body = read(FOLDER / f"{name}.body.png")
    return ImageStat.Stat(body.convert("RGB").convert(mode), body.getchannel("A")).mean


def family(look):
    return [name for name in MANIFEST if name.rpartition("-")[0] == look]


def height(name):
    return -MANIFEST[name]["layers"]["body"][1]


def test_the_manifest_lists_exactly_the_pictures_in_the_folder():
    listed = {f"{name}.{layer}.png" for name, sprite in MANIFEST.items() for layer in sprite["layers"]}
    assert listed == {path.name for path in FOLDER.glob("*.png")}


def test_the_sprites_keep_to_their_budget():
    paths = list(FOLDER.glob("*.png"))
    assert sum(image.width * image.height for image in map(read, paths)) < 23_500_000
    assert sum(path.stat().st_size for path in paths) < 14_500_000


@pytest.mark.parametrize("look", LOOKS)
def test_a_look_is_numbered_from_zero_lit_wired_and_documented(look):
    names = family(look)
    assert set(names) == {f"{look}-{variant}" for variant in range(max(1, len(names)))}
    assert all("wire" in MANIFEST[name] and "emit" in MANIFEST[name]["layers"] for name in names)
    assert f"| `{look}` | {len(names)} |" in (ROOT / "docs" / "art.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(("kind", "variants"), GRID_KINDS.items())
def test_a_grid_building_is_lit_wired_and_larger_at_each_tier(kind, variants):
    for variant in range(variants):
        names = [f"{kind}-{tier}-{variant}" for tier in (1, 2, 3)]
        assert all("wire" in MANIFEST[name] and "emit" in MANIFEST[name]["layers"] for name in names)
        small, middle, large = (ImageStat.Stat(read(FOLDER / f"{name}.body.png")).sum[3] for name in names)
        assert 1.1 * small < middle < large / 1.1


@pytest.mark.parametrize(("before", "after"), MENDED)
def test_a_mended_place_is_brighter_more_colourful_and_lit(before, after):
    assert mean(after, "L")[0] > 1.1 * mean(before, "L")[0]
    assert mean(after, "HSV")[1] > 1.1 * mean(before, "HSV")[1]
    assert "emit" in MANIFEST[after]["layers"]


def test_each_state_of_a_facility_is_a_look():
    assert len(FACILITIES) == 10
    for name in FACILITIES:
        assert name not in looks()
        assert all(looks()[f"{name}-{state}"] == f"{name}-{state}" for state in ("broken", "repaired"))


def test_a_ruin_is_a_look_with_no_lights():
    assert "ruin" in looks()
    assert [set(MANIFEST[name]["layers"]) for name in family("ruin")] == [{"body", "shadow"}] * 2


@pytest.mark.parametrize(
    "ladder", [("home", "flats", "tower", "spire"), ("shop", "store", "office", "spire")]
)
def test_denser_buildings_are_taller(ladder):
    heights = [fmean(map(height, family(look))) for look in ladder]
    assert all(higher > 1.2 * lower for lower, higher in pairwise(heights))


def test_housing_is_warm_offices_are_cool_and_foundries_are_dark():
    for name in family("flats") + family("tower"):
        red, _, blue = mean(name, "RGB")
        assert red > blue + 25, name
    for name in family("office"):
        red, _, blue = mean(name, "RGB")
        assert blue > red + 25, name
    assert all(mean(name, "L")[0] < 110 for name in family("foundry"))


@pytest.mark.parametrize(("look", "smokes"), [("foundry", True), ("incinerator", True), ("lab", False)])
def test_only_dirty_industry_smokes(look, smokes):
    assert {"smoke" in MANIFEST[name] for name in family(look)} == {smokes}


@pytest.mark.parametrize(("look", "variants"), VEHICLES.items())
def test_a_vehicle_goes_along_both_axes_and_is_as_sharp_as_a_house_when_enlarged(look, variants):
    for name in (f"{look}-{axis}-{variant}" for axis in "xy" for variant in range(variants)):
        assert read(FOLDER / f"{name}.body.png").width == 2 * 1.5 * MANIFEST[name]["layers"]["body"][2]

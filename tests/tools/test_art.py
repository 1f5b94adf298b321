"""The committed sprites are whole and within their budget. These tests read the files and bake nothing."""

import json
from pathlib import Path

import pytest
from PIL import Image, ImageStat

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
]
GRID_KINDS = {"peaker": 2, "battery": 2, "pumped": 1, "works": 2, "homes": 2}  # and their variants


def read(path):
    with Image.open(path) as image:
        return image.convert("RGBA")


def mean(name, mode):
    """Of each channel of the body, where it is solid."""
    body = read(FOLDER / f"{name}.body.png")
    return ImageStat.Stat(body.convert("RGB").convert(mode), body.getchannel("A")).mean


def test_the_manifest_lists_exactly_the_pictures_in_the_folder():
    listed = {f"{name}.{layer}.png" for name, sprite in MANIFEST.items() for layer in sprite["layers"]}
    assert listed == {path.name for path in FOLDER.glob("*.png")}


def test_the_sprites_keep_to_their_budget():
    paths = list(FOLDER.glob("*.png"))
    assert sum(image.width * image.height for image in map(read, paths)) < 20_000_000
    assert sum(path.stat().st_size for path in paths) < 12_000_000


@pytest.mark.parametrize("look", LOOKS)
def test_a_look_is_numbered_from_zero_lit_wired_and_documented(look):
    names = [name for name in MANIFEST if name.rpartition("-")[0] == look]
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

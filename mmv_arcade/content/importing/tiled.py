"""Terrain and buildings from a map of the Tiled editor, read by pytiled-parser."""

import io
import json
import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree import ElementTree

import numpy as np
import pytiled_parser
from numpy.typing import NDArray
from pytiled_parser import LayerGroup, ObjectLayer, TiledMap, TileLayer, tiled_object

from mmv_arcade.content.importing.heightmap import scaled
from mmv_arcade.engine.tiles import Ints, Terrain, Tile
from mmv_arcade.formats import limits
from mmv_arcade.formats.diagnostics import BadFile, Diagnostic, unknown
from mmv_arcade.formats.schema import fold
from mmv_arcade.formats.text import read_text

GID = 0x0FFFFFFF  # the bits above say how a tile is flipped
TERRAINS = {terrain.name.lower(): terrain for terrain in Terrain}


class MapObject(NamedTuple):
    kind: str  # its class
    name: str
    at: Tile
    properties: dict[str, Any]


class TiledLand(NamedTuple):
    terrain: NDArray[np.uint8]
    objects: list[MapObject]
    warnings: list[str]


def read_tiled(path: Path, size: int | None) -> TiledLand:
    """`size` scales the longer side to so many tiles. Raises BadFile."""
    text = read_text(path, limits.LEVEL_BYTES)
    try:
        _check_head(text)
        with redirect_stdout(io.StringIO()):  # the library prints a word when it reads a template
            tiled = pytiled_parser.parse_map(path, "utf-8-sig")
        return _land(tiled, size)
    except _Refused as refused:
        cause = str(refused)
    except OSError as error:
        cause = (
            f"it needs {error.filename}, which cannot be read: {error.strerror}"
            if error.filename
            else str(error)
        )
    except Exception as error:  # the library has no error of its own for a damaged map
        cause = (
            f"this is not a PNG heightmap or a Tiled map, or it is damaged ({type(error).__name__}: {error})"
        )
    raise BadFile(Diagnostic(str(path), cause))


class _Refused(Exception):
    pass


def _check_head(text: str) -> None:
    """Read ahead of the library, which would unpack every layer of a map that is too large."""
    root = ElementTree.fromstring(text) if text.lstrip().startswith("<") else None
    head = json.loads(text) if root is None else root.attrib
    if not int(head.get("infinite", 0)):
        _check_sides(int(head["width"]), int(head["height"]))
    if root is not None and root.find(".//data//tile") is not None:
        raise _Refused(
            'the tile layer format "XML (deprecated)" is not read; choose another in Tiled\'s Map Properties'
        )


def _check_sides(*sides: int) -> None:
    if max(sides) > limits.MAP_SIDE:
        raise _Refused(f"a side of the map is {max(sides):,} tiles, above the limit of {limits.MAP_SIDE}")


def _land(tiled: TiledMap, size: int | None) -> TiledLand:
    if tiled.orientation not in ("orthogonal", "isometric"):
        raise _Refused(f"a {tiled.orientation} map has no square tiles; make it orthogonal or isometric")
    layers = list(_visible(tiled.layers))
    classes = {
        first + number: fold(tile.class_)
        for first, tileset in tiled.tilesets.items()
        for number, tile in (tileset.tiles or {}).items()
        if tile.class_
    }
    patches = [patch for layer in layers if isinstance(layer, TileLayer) for patch in _patches(layer)]
    left, top, right, bottom = _bounds(tiled, patches)
    _check_sides(right - left, bottom - top)
    terrain, named = np.full((bottom - top, right - left), Terrain.GRASS, dtype=np.uint8), False
    strange = set[str]()
    for x, y, gids in patches:
        for gid in np.unique(gids[gids > 0]).tolist():
            if (name := classes.get(gid)) in TERRAINS:
                rows, columns = np.nonzero(gids == gid)
                terrain[rows + y - top, columns + x - left], named = TERRAINS[name], True
            elif name:
                strange.add(name)
    warnings = [f"{unknown('terrain', name, TERRAINS)} Its tiles are left out." for name in sorted(strange)]
    if not named:
        cause = f"no tile's class names a terrain; in Tiled's tileset editor, set {', '.join(TERRAINS)}"
        raise _Refused(cause)

    height, width = terrain.shape
    across, down = scaled((width, height), size or max(width, height))
    objects = []
    for one in (one for layer in layers if isinstance(layer, ObjectLayer) for one in layer.tiled_objects):
        kind = fold(one.class_ or classes.get(getattr(one, "gid", 0) & GID, ""))
        column, row = _middle(tiled, one)
        at = Tile(math.floor((column - left) * across / width), math.floor((row - top) * down / height))
        if one.visible:
            objects.append(MapObject(kind, one.name or "", at, dict(one.properties or {})))
    nearest_rows, nearest_columns = (
        (np.arange(new) * 2 + 1) * old // (2 * new) for new, old in ((down, height), (across, width))
    )
    return TiledLand(terrain[np.ix_(nearest_rows, nearest_columns)], objects, warnings)


def _visible(layers: Iterable[pytiled_parser.Layer]) -> Iterator[pytiled_parser.Layer]:
    """From the bottom up."""
    for layer in (layer for layer in layers if layer.visible):
        yield from _visible(layer.layers or ()) if isinstance(layer, LayerGroup) else (layer,)


def _patches(layer: TileLayer) -> Iterator[tuple[int, int, Ints]]:
    """Its tiles, as rectangles with their corners. An infinite map has many."""
    if layer.data:
        yield 0, 0, np.array(layer.data, dtype=np.int64) & GID
    for chunk in layer.chunks or ():
        yield int(chunk.coordinates.x), int(chunk.coordinates.y), np.array(chunk.data, dtype=np.int64) & GID


def _bounds(tiled: TiledMap, patches: Sequence[tuple[int, int, Ints]]) -> tuple[int, int, int, int]:
    """An infinite map is cut down to what is painted."""
    painted = [np.argwhere(gids)[:, ::-1] + (x, y) for x, y, gids in patches if gids.any()]
    if not (tiled.infinite and painted):
        return 0, 0, int(tiled.map_size.width), int(tiled.map_size.height)
    tiles = np.concatenate(painted)
    (left, top), (right, bottom) = tiles.min(axis=0).tolist(), (tiles.max(axis=0) + 1).tolist()
    return left, top, right, bottom


def _middle(tiled: TiledMap, one: tiled_object.TiledObject) -> tuple[float, float]:
    """In tiles. An isometric map measures both ways in tiles' heights."""
    (x, y), (width, height), (across, down) = one.coordinates, one.size, tiled.tile_size
    if tiled.orientation == "isometric":
        if isinstance(one, tiled_object.Tile):  # it stands on its lowest corner
            return x / down - 0.5, y / down - 0.5
        across = down
    elif isinstance(one, tiled_object.Tile):  # its place is its bottom left
        y -= height
    return (x + width / 2) / across, (y + height / 2) / down

"""Reading a board's file, and a file of dice."""

import re
from collections.abc import Container, Iterator
from pathlib import Path

from mmv_arcade.content.board_schema import FORMAT, MODELS, BoardFile, CardEntry, TileEntry
from mmv_arcade.content.terrain_text import read_terrain
from mmv_arcade.engine.tiles import OPEN_LAND, Ground, Terrain, Tile
from mmv_arcade.formats import limits
from mmv_arcade.formats.diagnostics import FENCE, BadFile, Diagnostic, is_fence, quoted, unknown
from mmv_arcade.formats.schema import KeyPath, tile
from mmv_arcade.formats.text import read_text
from mmv_arcade.formats.toml_file import TomlFile
from mmv_arcade.sim.board.rules import (
    FACES,
    LOT,
    SEATS,
    Board,
    Card,
    Facility,
    Feedback,
    Shortfall,
    Stop,
    StopKind,
)

MAX_FACES = limits.ROUNDS * len(SEATS) * 3  # that any game could use


def load_board(path: Path) -> Board:
    """Load a board's file. Raises BadFile, as the other readers here do."""
    return board_from(TomlFile(path, recover=True))


def board_from(file: TomlFile) -> Board:
    file.refuse_newer("board", FORMAT)
    if "board" not in file.data:
        file.error((), "this is not a board: it has no [board] table")
        file.raise_errors()
    entries = file.validate_with_recovery(BoardFile)
    numbers, (ground, invalid_rows) = entries.board, read_terrain(file, entries.map.terrain)
    if len(numbers.money) != len(SEATS):
        file.error(("board", "money"), f"board.money must list {len(SEATS)} amounts, one for each seat")
    if not 2 <= len(entries.tile) <= limits.RING:
        file.error(("tile",), f"a ring has 2 to {limits.RING} tiles, not {len(entries.tile):,}")
    stops = tuple(_stop(file, number, entry) for number, entry in enumerate(entries.tile[: limits.RING]))
    cards = {
        StopKind.EVENT: _cards(file, "event", entries.event),
        StopKind.RESOURCE: _cards(file, "resource", entries.resource),
    }
    _check_places(file, ground, invalid_rows, stops)
    file.raise_errors()
    return Board(
        name=entries.name,
        description=entries.description.strip(),
        ground=ground,
        stops=stops,
        cards=cards,
        rounds=numbers.rounds,
        money=tuple(numbers.money),
        maintenance_points=numbers.maintenance_points,
        alliance_bonus=numbers.alliance_bonus,
        shortfall=Shortfall(**numbers.shortfall.given()),
        feedback=Feedback(**numbers.feedback.given()),
        text=file.text,
    )


def load_faces(path: Path) -> tuple[int, ...]:
    text, faces = read_text(path, limits.LEVEL_BYTES), []
    for word in re.finditer(r"\S+", text):
        if not re.fullmatch(f"[1-{FACES}]", word[0]):
            line, column = (
                text.count("\n", 0, word.start()) + 1,
                word.start() - text.rfind("\n", 0, word.start()),
            )
            cause = f"{quoted(word[0])} is not a face of a die; write 1 to {FACES}, with spaces between"
            raise BadFile(Diagnostic(str(path), FENCE if is_fence(word[0]) else cause, line, column))
        faces.append(int(word[0]))
    return tuple(faces[:MAX_FACES])


def _cards(file: TomlFile, key: str, entries: list[CardEntry]) -> tuple[Card, ...]:
    if len(entries) != FACES:
        file.error((key,), f"{key} must list {FACES} results, one for each face, not {len(entries):,}")
    return tuple(Card(entry.name, entry.money, entry.points) for entry in entries)


def _stop(file: TomlFile, number: int, entry: TileEntry) -> Stop:
    kind, table, path = StopKind(entry.kind), entry.facility, ("tile", number)
    if table is None:
        if kind is StopKind.TASK and not file.is_invalid(*path, "facility"):
            file.error((*path, "kind"), f"tile {number} is a task, so it needs a facility")
        return Stop(number, kind, tile(entry.at))
    if kind is not StopKind.TASK:
        file.error((*path, "kind"), f"tile {number} has a facility, so its kind must be task")
    if table.model not in MODELS:
        file.error((*path, "facility", "model"), unknown("model", table.model, MODELS))
    return Stop(number, kind, tile(entry.at), Facility(**{**dict(table), "lot": tile(table.lot)}))


def _check_places(
    file: TomlFile, ground: Ground, invalid_rows: Container[int], stops: tuple[Stop, ...]
) -> None:
    taken: dict[Tile, str] = {}
    for path, what, tiles in _occupied_tiles(stops):
        if file.is_invalid(*path) or any(place.y in invalid_rows for place in tiles):
            continue
        terrains = [ground.at(place) for place in tiles]
        unfit = [terrain for terrain in terrains if terrain not in OPEN_LAND]
        if None in unfit:
            file.error(path, f"{what} is off the map, which is {ground.width} by {ground.height}")
        elif unfit:
            file.error(
                path, f"{what} stands on {Terrain(unfit[0] or 0).name.lower()}; it needs grass or sand"
            )
        elif other := next((taken[place] for place in tiles if place in taken), None):
            file.error(path, f"{what} overlaps {other}")
        taken |= dict.fromkeys(tiles, what)


def _occupied_tiles(stops: tuple[Stop, ...]) -> Iterator[tuple[KeyPath, str, list[Tile]]]:
    for number, _, at, facility in stops:
        yield ("tile", number, "at"), f"tile {number}", [at]
        if facility:
            yield ("tile", number, "facility", "lot"), f"the {LOT}x{LOT} lot of tile {number}", facility.tiles

"""Events on the editor's map: ghosts of what they bring, and the tiles and lines of the open one."""

from collections.abc import Iterator
from itertools import islice

from mmv_arcade.engine.tiles import Tile
from mmv_arcade.formats.schema import KeyPath
from mmv_arcade.i18n import _
from mmv_arcade.ui.editor.document import EditorDocument
from mmv_arcade.ui.editor.entry_kinds import sprite_of
from mmv_arcade.ui.editor.line_routes import straight
from mmv_arcade.ui.render.camera import Camera, above
from mmv_arcade.ui.render.effects.cables import planned
from mmv_arcade.ui.render.marks import ghost, outline
from mmv_arcade.ui.render.rows import join
from mmv_arcade.ui.render.sprites import Sprites
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.context import UiContext
from mmv_arcade.ui.toolkit.controls import tag
from mmv_arcade.ui.toolkit.quads import Floats

MAX_SHOWN = 200  # buildings, of those in view
TAG_HEIGHT = 30  # above the ground, at zoom 1


def tags(ui: UiContext, document: EditorDocument, camera: Camera) -> None:
    for path, at in _in_view(document, camera):
        x, y = camera.to_screen(above(at))
        tag(ui, (x, y - TAG_HEIGHT * camera.zoom), _("Event {number}", number=int(path[1]) + 1), theme.TEAL)


def marks(sprites: Sprites, document: EditorDocument, camera: Camera, opened: KeyPath) -> Floats:
    """`opened` is the path of the event that the side panel shows, if it shows one."""
    level, text, rows = document.level, document.text, []
    for path, at in _in_view(document, camera):
        if sprite := sprite_of(level.rules, path[-2], text.get(*path), at, level.ground):
            rows.append(ghost(sprites, sprite, at, True))
    places = text.event_places.items() if len(opened) == 2 else ()
    named = {path: at for path, at in places if path[:2] == opened and level.ground.at(at) is not None}
    for path, start in named.items():
        if path[-1] == "from" and (end := named.get((*path[:-1], "to"))) and end != start:
            tint = theme.TEAL if path[-3] == "line" else theme.RED
            rows.append(planned(sprites, straight(start, end), camera.zoom, tint))
    return join([outline(sprites, list(named.values()), theme.TEAL), *rows])


def _in_view(document: EditorDocument, camera: Camera) -> Iterator[tuple[KeyPath, Tile]]:
    ground, buildings = document.level.ground, document.text.event_buildings.items()
    on_the_map = ((path, at) for path, at in buildings if ground.at(at) is not None)
    seen = ((path, at) for path, at in on_the_map if camera.screen.contains(camera.to_screen(above(at))))
    return islice(seen, MAX_SHOWN)

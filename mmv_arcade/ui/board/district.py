"""The board's animated scene: its ring, facilities and pawns, and how far the district has recovered."""

import math
from collections.abc import Iterator, Mapping

from PIL import Image

from mmv_arcade.sim.board import events
from mmv_arcade.sim.board.rules import LOT, SEATS, Board, Facility, Stop
from mmv_arcade.ui.board.presenter import EventAnimation
from mmv_arcade.ui.board.streets import Streets
from mmv_arcade.ui.board.wording import SEAT_ICONS
from mmv_arcade.ui.render.animated_scene import AnimatedScene
from mmv_arcade.ui.render.camera import above, project, unproject
from mmv_arcade.ui.render.effects.dust import Dust
from mmv_arcade.ui.render.gpu_resources import GpuResources
from mmv_arcade.ui.render.props import Prop
from mmv_arcade.ui.render.rows import IN_FRONT, NO_ROWS, ON_THE_GROUND, Shading, join, place
from mmv_arcade.ui.render.sprites import covers
from mmv_arcade.ui.toolkit.colour import BLACK, Colour, fade
from mmv_arcade.ui.toolkit.layout import Point
from mmv_arcade.ui.toolkit.quads import Floats

FACILITY_SCALE, STOP_SCALE, PAWN_SCALE, FLAG_SCALE = 1.85, 1.3, 1.5, 1.5
NEGLECT = 0.75  # how parched and overcast the district starts
THRIVING = 0.7  # the well-being at which it is at its greenest
HOP_HEIGHT = 0.6
# Where each seat's pawn stands on a stop that it shares: left, back, right, front.
CORNERS = {1: (-0.3, 0.3), 2: (-0.26, -0.26), 3: (0.3, -0.3), 4: (0.26, 0.26)}


class BoardScene(AnimatedScene):
    def __init__(self, gpu: GpuResources, board: Board) -> None:
        super().__init__(gpu, board.ground, 0)
        self._board, self._streets = board, Streets(board)
        self._paving = self._streets.paving(gpu.sprites)
        self._owners: dict[int, int] | None = None
        self._well_being: float | None = None
        self._pawns: dict[int, tuple[float, float, float]] = {}
        self._claims = NO_ROWS
        self._dust: list[Dust] = []

    def show(self, owners: Mapping[int, int], well_being: float | None = None) -> None:
        """The district is as green as its well-being or, with none, as the share that is repaired."""
        if (owners, well_being) == (self._owners, self._well_being):
            return
        fresh = owners.keys() - self._owners.keys() if self._owners is not None and self.animated else ()
        self._owners, self._well_being = dict(owners), well_being
        facilities = {stop.number: stop.facility for stop in self._board.stops if stop.facility}
        self._dust += [Dust(tile, self.time) for number in fresh for tile in facilities[number].tiles]

        repaired = len(owners) / max(len(facilities), 1)
        recovery = repaired if well_being is None else min(well_being / THRIVING, 1)
        self.scene.drought = self.scene.light.overcast = NEGLECT * (1 - recovery)
        props = [plot.prop(self._owners, recovery) for plot in self._streets.plots]
        props += [
            prop for stop in self._board.stops for prop in self._props_of(stop, owners.get(stop.number))
        ]
        self._claims = join(
            self._hoop(self._board.stops[number], SEAT_ICONS[seat].tint, 1.0)
            for number, seat in owners.items()
        )
        self.scene.update_scene(props, self._streets.cleared, self._paving, NO_ROWS)

    def place_pawns(self, stops: Mapping[int, int], animation: EventAnimation | None = None) -> None:
        """Place the pawns. `stops` is by seat. A pawn that the animation moves is placed along its path."""
        self._pawns = {seat: (*self._place_on(stops[seat], seat, stops), 0) for seat in stops}
        if animation and isinstance(animation.event, events.Moved):
            seat, start, steps = animation.event
            hop, share = divmod(min(animation.share, 0.999) * steps, 1)
            numbers = (self._board.ahead(start, int(hop) + ahead).number for ahead in (0, 1))
            (x0, y0), (x1, y1) = (self._place_on(number, seat, stops) for number in numbers)
            height = 4 * share * (1 - share) * HOP_HEIGHT * self.animated
            self._pawns[seat] = x0 + (x1 - x0) * share, y0 + (y1 - y0) * share, height

    def over_pawn(self, seat: int) -> Point:
        """The screen point above a seat's pawn."""
        x, y, z = self._pawns[seat]
        return self.camera.to_screen(project(x, y, z + 0.85 * PAWN_SCALE))

    def stop_under(self, point: Point) -> Stop | None:
        """The stop at this screen point. A facility counts as its stop."""
        x, y = self.camera.to_world(point)
        on_map = unproject((x, y))
        for stop in self._board.stops:
            if math.dist(on_map, (stop.at.x + 0.5, stop.at.y + 0.5)) < STOP_SCALE / 2:
                return stop
        for stop in sorted(
            self._board.stops, key=lambda stop: -sum(stop.facility.lot if stop.facility else ())
        ):
            if stop.facility:
                sprite = facility_sprite(stop.facility, stop.number in (self._owners or {}))
                left, top = project(*stop.facility.middle)
                if covers(sprite, (x - left) / FACILITY_SCALE, (y - top) / FACILITY_SCALE):
                    return stop
        return None

    def highlight(self, stop: Stop, tint: Colour) -> Floats:
        """Sprite rows for a hoop around the stop, and a frame around its facility's lot."""
        rows = [self._hoop(stop, tint, 1.2)]
        if stop.facility:
            at = project(*stop.facility.middle)
            rows.append(
                place(
                    self._sprites.layer("ring"),
                    *at,
                    ON_THE_GROUND,
                    scale=LOT,
                    tint=tint,
                    shading=Shading.LIGHT,
                )
            )
        return join(rows)

    def _dynamic_sprites(self) -> Floats:
        sprites, rows = self._sprites, [self._claims]
        self._dust = [dust for dust in self._dust if dust.ends > self.time]
        for seat, (x, y, z) in sorted(self._pawns.items(), key=lambda item: item[1][0] + item[1][1]):
            shade = fade(BLACK, 0.25)
            rows.append(
                place(sprites.layer("disc"), *project(x, y), ON_THE_GROUND, scale=0.62 - z * 0.3, tint=shade)
            )
            # In front of everything, so that no roof can hide a player.
            body = sprites.layer(f"pawn-{seat}")
            rows.append(
                place(body, *project(x, y, z + 0.06), IN_FRONT, scale=PAWN_SCALE, shading=Shading.LIGHT)
            )
        return join([*(dust.rows(sprites, self.time) for dust in self._dust), *rows])

    def _hoop(self, stop: Stop, tint: Colour, size: float) -> Floats:
        hoop, at = self._sprites.layer("hoop"), above(stop.at, 0.07)
        return place(hoop, *at, ON_THE_GROUND, scale=STOP_SCALE * size, tint=tint, shading=Shading.LIGHT)

    def _place_on(self, number: int, seat: int, stops: Mapping[int, int]) -> Point:
        shared = any(other != seat and stop == number for other, stop in stops.items())
        (x, y), (dx, dy) = self._board.stops[number].at, CORNERS[seat] if shared else (0, 0)
        return x + 0.5 + dx, y + 0.5 + dy

    def _props_of(self, stop: Stop, owner: int | None) -> Iterator[Prop]:
        room = min(math.dist(stop.at, other.at) for other in self._board.stops if other is not stop)
        yield Prop(
            f"stop-{stop.kind}", stop.at.x + 0.5, stop.at.y + 0.5, scale=min(STOP_SCALE, room), flat=True
        )
        if stop.facility:
            x, y = stop.facility.middle
            yield Prop(facility_sprite(stop.facility, owner is not None), x, y, scale=FACILITY_SCALE)
            if owner:
                yield Prop(f"flag-{owner}", x + 0.74, y - 0.72, scale=FLAG_SCALE)


def facility_sprite(facility: Facility, repaired: bool) -> str:
    return f"{facility.model}-{'repaired' if repaired else 'broken'}"


def render_preview(
    gpu: GpuResources, board: Board, size: tuple[int, int], owners: Mapping[int, int] | None = None
) -> Image.Image:
    """Render an image of the whole district: as it starts, unless `owners` says who repaired what."""
    district = BoardScene(gpu, board)
    district.fit_whole_map(size)
    district.show(owners or {})
    if owners is None:
        district.place_pawns(dict.fromkeys(SEATS, 0))
    return district.render_preview(size)

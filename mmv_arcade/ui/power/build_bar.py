"""The build bar, over the Shop button: one click picks up a kind of building."""

from collections.abc import Sequence
from functools import partial

from mmv_arcade.engine.orders import Refusal
from mmv_arcade.sim.buildings.orders import check_offer, check_price
from mmv_arcade.sim.glassbox.script import UnitKind
from mmv_arcade.sim.rules import BuildingKind
from mmv_arcade.sim.treasury import can_afford
from mmv_arcade.ui.common import wording
from mmv_arcade.ui.common.portrait import draw_portrait
from mmv_arcade.ui.power import toolbar
from mmv_arcade.ui.power.shop_units import on_offer
from mmv_arcade.ui.power.state import Desk, Ware
from mmv_arcade.ui.render.building_sprites import portrait
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.colour import WHITE, Colour, mix
from mmv_arcade.ui.toolkit.context import Pen
from mmv_arcade.ui.toolkit.controls import badge, button
from mmv_arcade.ui.toolkit.draw_cache import traced
from mmv_arcade.ui.toolkit.layout import Box
from mmv_arcade.ui.town import panels

HEIGHT, PAD, GAP = 80, 6, 2
WIDTH = 409  # room for the classic kinds, beside the tutorial in a window 1280 wide
TIERS, MORE = 40, 24  # the widths of those buttons
NARROWEST, WIDEST, NAME_SIZE = 44, 76, 11  # of a kind's card
NOT_SOLD = "Not sold", theme.FAINT, "close"


def room(pen: Pen, desk: Desk) -> Box:
    """The most that the bar takes. In a town, it keeps to the right of the town's tools."""
    right, top = pen.screen.w - theme.MARGIN, pen.screen.h - theme.MARGIN - toolbar.HEIGHT - 8 - HEIGHT
    width = right - panels.centred(pen, panels.ROOM, top, HEIGHT).right - 8
    width = width if desk.valley.town else max(width, WIDTH)
    return Box(right - width, top, width, HEIGHT)


def build_bar(pen: Pen, desk: Desk) -> Box | None:
    """Returns its box. It gives way to a sidebar so long as to reach it."""
    most = room(pen, desk)
    kinds = _kinds(desk)
    widths = [min(max(pen.measure(_name(kind), NAME_SIZE) + 6, NARROWEST), WIDEST) + GAP for kind in kinds]
    tiered = [desk.game.level.rules.max_tier > 1 and not isinstance(kind, UnitKind) for kind in kinds]
    pages = _pages(widths, tiered, most.w - 2 * PAD + GAP)
    number = desk.bar_page % len(pages)
    page = pages[number]
    has_tiers = any(tiered[index] for index in page)
    width = sum(widths[index] for index in page) + TIERS * has_tiers + MORE * (len(pages) > 1) + 2 * PAD - GAP
    box = most._replace(x=most.right - width, w=width)
    if any(map(box.meets, pen.page.panels)):
        return None
    with pen.panel(*box):
        inner = box.inset(PAD)
        x = inner.x + TIERS * has_tiers
        if has_tiers:
            _tier_buttons(pen, inner._replace(w=TIERS - GAP), desk)
        for index in page:
            _card(pen, inner._replace(x=x, w=widths[index] - GAP), desk, kinds[index])
            x += widths[index]
        if len(pages) > 1:
            turn = partial(setattr, desk, "bar_page", number + 1)
            tip = f"More kinds. This is page {number + 1} of {len(pages)}."
            more = inner._replace(x=x, w=MORE - GAP)
            button(pen, more, "More kinds", turn, theme.ORANGE, icon="next", label="", tip=tip)
    return box


def _kinds(desk: Desk) -> list[BuildingKind]:
    """Those on sale at the start come first. A later ban moves no card from under the pointer."""
    rules, opening = desk.game.level.rules, desk.game.opening.rules
    kinds: list[BuildingKind] = [*on_offer(rules.script), rules.city, *rules.plants.values()]
    return sorted(kinds, key=lambda kind: not opening.kind(kind.id).buildable)


def _name(kind: BuildingKind) -> str:
    return wording.title(kind) if isinstance(kind, UnitKind) else kind.name


def _pages(widths: Sequence[float], tiered: Sequence[bool], width: float) -> list[range]:
    """The cards of each page, by index. A page with a tiered kind also needs room for the tier buttons."""

    def needed(start: int, end: int) -> float:
        return sum(widths[start:end]) + TIERS * any(tiered[start:end])

    if needed(0, len(widths)) <= width:
        return [range(len(widths))]
    pages: list[range] = []
    for index in range(len(widths)):
        if pages and needed(pages[-1].start, index + 1) <= width - MORE:
            pages[-1] = range(pages[-1].start, index + 1)
        else:
            pages.append(range(index, index + 1))
    return pages


def _tier(desk: Desk) -> int:
    return min(desk.bar_tier, desk.game.level.rules.max_tier)


def _tier_buttons(pen: Pen, box: Box, desk: Desk) -> None:
    tier, highest = _tier(desk), desk.game.level.rules.max_tier
    for name, icon, y, wanted in (
        ("Higher tier", "plus", box.y, min(tier + 1, highest)),
        ("Lower tier", "minus", box.bottom - 25, max(tier - 1, 1)),
    ):
        action = partial(_choose_tier, desk, wanted)
        button(pen, Box(box.x, y, box.w, 25), name, action, icon=icon, label="", tip=name, dim=wanted == tier)
    pen.text(f"Tier {tier}" if tier < 100 else str(tier), *box.centre, 12, align="centre", within=box.w)


def _choose_tier(desk: Desk, tier: int) -> None:
    """What is in hand changes with it, if that tier is on sale."""
    desk.bar_tier = tier
    if desk.placing and not check_offer(desk.game.world, desk.game.level.rules.kind(desk.placing.kind), tier):
        desk.placing = desk.placing._replace(tier=tier)


def _card(pen: Pen, box: Box, desk: Desk, kind: BuildingKind) -> None:
    world, ware = desk.game.world, Ware(kind.id, 1 if isinstance(kind, UnitKind) else _tier(desk))
    refusal, price = check_offer(world, kind, ware.tier), kind.price(ware.tier)
    name, held = f"Pick up {wording.title(kind)}", desk.placing == ware
    if refusal:
        action = partial(desk.say, refusal.words, True)
        locked = refusal.reason == "locked"
        note, ink, sign = (f"Level {ware.tier}", theme.FAINT, "lock") if locked else NOT_SOLD
    else:
        action = partial(desk.pick_up, None if held else ware)
        note, ink, sign = _price(price), theme.GOOD if can_afford(world, price) else theme.BAD, ""
    hovered = pen.spot(box, name, action, _tip(desk, kind, ware.tier, refusal) if pen.is_on(name) else "")
    _face(pen, box, portrait(kind, ware.tier), _name(kind), note, ink, sign, held, hovered)


def _price(dollars: int) -> str:
    """Short enough for a card."""
    for size, letter in ((10**9, "B"), (10**6, "M"), (10**3, "k")):
        if dollars >= max(size, 10**5):
            return f"${dollars / size:.3g}{letter}"
    return wording.dollars(dollars)


def _tip(desk: Desk, kind: BuildingKind, tier: int, refusal: Refusal | None) -> str:
    grade = "" if isinstance(kind, UnitKind) else f", tier {tier}"
    verdict = refusal or check_price(desk.game.world, kind.price(tier))
    more = verdict.words if isinstance(verdict, Refusal) else getattr(kind, "about", "")
    return f"{wording.title(kind)}{grade}: {wording.dollars(kind.price(tier))}\n{more}"


@traced
def _face(
    pen: Pen, box: Box, sprite: str, name: str, note: str, ink: Colour, sign: str, held: bool, hovered: bool
) -> None:
    if held or hovered:
        pen.box(box.inset(-2), theme.ORANGE if held else theme.BLUE, 11)
    pen.box(box, theme.TRACK if sign else mix(theme.MEADOW, WHITE, 0 if held else 0.35), 9)
    picture, x = Box(box.x + 2, box.y + 3, box.w - 4, box.h - 32), box.centre[0]
    draw_portrait(pen, sprite, picture, grey=bool(sign))
    if sign:
        badge(pen, picture.centre, sign, theme.SLATE, radius=10)
    pen.text(name, x, box.bottom - 21, NAME_SIZE, theme.FAINT if sign else theme.INK, "centre", box.w - 2)
    pen.text(note, x, box.bottom - 8, NAME_SIZE, ink, "centre", box.w - 2)

"""The on-screen text of the Makers preset."""

from typing import NamedTuple

from mmv_arcade.i18n import N_, _, ngettext
from mmv_arcade.sim.board import events
from mmv_arcade.sim.board.makers.numbers import BID_STEP, GRANT, LEAST_INCOME, TOP_LEVEL, TaskSite
from mmv_arcade.sim.board.rules import Board, StopKind
from mmv_arcade.ui.board.shown_state import ShownState
from mmv_arcade.ui.common.stats import TintedIcon
from mmv_arcade.ui.common.wording import dollars
from mmv_arcade.ui.toolkit import theme


class RuleTopic(NamedTuple):
    """One paragraph of the rules, with its icon and title."""

    symbol: TintedIcon
    title: str
    text: str


def rules(board: Board) -> dict[str, RuleTopic]:
    """The rules by topic, for the rules page and the tips."""
    return {
        "dice": RuleTopic(
            TintedIcon("dice", theme.BLUE),
            _("Take a die"),
            _(
                "The table shares each round's dice. Take one and move by it; the rest go to the next"
                " player. Whoever is last picks first."
            ),
        ),
        "bid": RuleTopic(
            TintedIcon("hammer", theme.SLATE),
            _("Bid for a broken task"),
            _(
                "Each player bids once, in steps of {amount}. Whoever landed there bids last, and "
                "need only match. The winner repairs it, scores its points and owns it.",
                amount=dollars(BID_STEP),
            ),
        ),
        "upgrade": RuleTopic(
            TintedIcon("up", theme.PURPLE),
            _("Upgrade, or pay the fee"),
            _(
                "On your own or your ally's facility, pay its price for its points and a level, up to"
                " {top_level}. Each level adds rent. On a rival's, pay its fee.",
                top_level=TOP_LEVEL,
            ),
        ),
        "wear": RuleTopic(
            TintedIcon("warning", theme.ORANGE),
            _("The last die wears"),
            _(
                "The die that nobody takes wears the facilities that show its face. They pay no rent "
                "or fee, and lose a level if worn again. With two players, only even rounds wear."
            ),
        ),
        "mend": RuleTopic(
            TintedIcon("wrench", theme.GOOD),
            _("Mend together"),
            _(
                "Anyone may mend a worn facility, for its price and its points. Its owner pays half "
                "back to the mender, or hands it over."
            ),
        ),
        "income": RuleTopic(
            TintedIcon("heart", theme.RED),
            _("Well-being pays everyone"),
            _(
                "Each round, all earn $1 for each percent of well-being (at least {amount}), and "
                "their own rents. Whoever is last gets {grant} more.",
                amount=dollars(LEAST_INCOME),
                grant=dollars(GRANT),
            ),
        ),
        "ally": RuleTopic(
            TintedIcon("handshake", theme.TEAL),
            _("Alliances"),
            _(
                "Offer one at Cooperation. Allies gain {amount} each, pay each other no fees, and may"
                " upgrade each other's facilities. Each keeps their own points.",
                amount=dollars(board.alliance_bonus),
            ),
        ),
        "cards": RuleTopic(
            TintedIcon("gift", theme.GREEN),
            _("Other tiles"),
            ngettext(
                "Events and resources roll a die for money or points. Feedback costs the leader {n} "
                "point, and gives anyone else {gain}.",
                "Events and resources roll a die for money or points. Feedback costs the leader {n} "
                "points, and gives anyone else {gain}.",
                board.feedback.loss,
                gain=board.feedback.gain,
            ),
        ),
    }


def rule_of(board: Board, kind: StopKind) -> str | None:
    """What a kind of tile does, if that differs from the classic game."""
    __, loss, gain = board.feedback
    return {
        StopKind.COOPERATION: rules(board)["ally"].text,
        StopKind.FEEDBACK: _(
            "If you lead on points, lose {loss}. Otherwise gain {gain}.", loss=loss, gain=gain
        ),
    }.get(kind)


def condition(site: TaskSite) -> str:
    if not site.owner:
        return _("Broken")
    return _("Level {level}, worn", level=site.level) if site.worn else _("Level {level}", level=site.level)


def task_summary(shown: ShownState, site: TaskSite) -> str:
    """What landing on a task would mean for the player whose turn it is."""
    player, facility = shown.seats[shown.seat], site.facility
    if site.owner and not site.worn:
        if site.owner not in (shown.seat, player.ally):
            return _(
                "Pay {name} {amount}",
                name=shown.name(site.owner),
                amount=dollars(min(facility.fee, player.money)),
            )
        if site.level == TOP_LEVEL:
            return _("Already at its best")
    job = N_("Upgrade for {amount}: {gain}") if site.owner else N_("Auction from {amount}: {gain}")
    job = N_("Mend for {amount}: {gain}") if site.worn else job
    gain = (
        ngettext("+{n} point", "+{n} points", facility.points)
        if player.money >= facility.cost
        else _("too dear")
    )
    return _(job, amount=dollars(facility.cost), gain=gain)


def log_entry(shown: ShownState, event: events.BoardEvent) -> tuple[int, str] | None:
    name = shown.name
    match event:
        case events.IncomePaid(_, int(last)):
            return last, _(
                "Income. {name} is last, and gets {amount} more.", name=name(last), amount=dollars(GRANT)
            )
        case events.BidMade(seat, amount):
            return seat, _("{name} bids {amount}.", name=name(seat), amount=dollars(amount))
        case events.Passed(seat):
            return seat, _("{name} passes.", name=name(seat))
        case events.Repaired(seat, stop) if stop.facility:
            return seat, ngettext(
                "{name} repairs it: +{n} point.",
                "{name} repairs it: +{n} points.",
                stop.facility.points,
                name=name(seat),
            )
        case events.Mended(seat, stop) | events.Upgraded(seat, stop) if stop.facility:
            job = (
                N_("{name} mends it: {gain}.")
                if isinstance(event, events.Mended)
                else N_("{name} upgrades it: {gain}.")
            )
            gain = ngettext(
                "+{n} point, {cost}",
                "+{n} points, {cost}",
                stop.facility.points,
                cost=dollars(-stop.facility.cost),
            )
            return seat, _(job, name=name(seat), gain=gain)
        case events.TookOver(seat, _):
            return seat, _("{name} takes it over.", name=name(seat))
        case events.Wore(seat, stop, level) if stop.facility:
            text = N_("{facility}: worn, at level {level}.") if level else N_("{facility}: broken again.")
            return seat, _(text, facility=_(stop.facility.name), level=level)
        case events.Offered(seat, to):
            return seat, _("{name} offers {other_name} an alliance.", name=name(seat), other_name=name(to))
    return None

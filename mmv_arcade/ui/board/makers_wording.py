"""The on-screen text of the Makers preset."""

from typing import NamedTuple

from mmv_arcade.sim.board import events
from mmv_arcade.sim.board.makers.numbers import BID_STEP, GRANT, LEAST_INCOME, TOP_LEVEL, Site
from mmv_arcade.sim.board.rules import Board, StopKind
from mmv_arcade.ui.board.shown_state import ShownState
from mmv_arcade.ui.common.stats import TintedIcon
from mmv_arcade.ui.common.wording import count, dollars
from mmv_arcade.ui.toolkit import theme


class Rule(NamedTuple):
    symbol: TintedIcon
    title: str
    text: str


def rules(board: Board) -> dict[str, Rule]:
    """The rules by topic, for the rules page and the tips."""
    return {
        "dice": Rule(
            TintedIcon("dice", theme.BLUE),
            "Take a die",
            "The table shares each round's dice. Take one and move by it; the rest go to the next player. "
            "Whoever is last picks first.",
        ),
        "bid": Rule(
            TintedIcon("hammer", theme.SLATE),
            "Bid for a broken task",
            f"Each player bids once, in steps of {dollars(BID_STEP)}. Whoever landed there bids last, and "
            "need only match. The winner repairs it, scores its points and owns it.",
        ),
        "upgrade": Rule(
            TintedIcon("up", theme.PURPLE),
            "Upgrade, or pay the fee",
            f"On your own or your ally's facility, pay its price for its points and a level, up to "
            f"{TOP_LEVEL}. Each level adds rent. On a rival's, pay its fee.",
        ),
        "wear": Rule(
            TintedIcon("warning", theme.ORANGE),
            "The last die wears",
            "The die that nobody takes wears the facilities that show its face. They pay no rent or fee, "
            "and lose a level if worn again. With two players, only even rounds wear.",
        ),
        "mend": Rule(
            TintedIcon("wrench", theme.GOOD),
            "Mend together",
            "Anyone may mend a worn facility, for its price and its points. Its owner pays half back to "
            "the mender, or hands it over.",
        ),
        "income": Rule(
            TintedIcon("heart", theme.RED),
            "Well-being pays everyone",
            f"Each round, all earn $1 for each percent of well-being (at least {dollars(LEAST_INCOME)}), "
            f"and their own rents. Whoever is last gets {dollars(GRANT)} more.",
        ),
        "ally": Rule(
            TintedIcon("handshake", theme.TEAL),
            "Alliances",
            f"Offer one at Cooperation. Allies gain {dollars(board.alliance_bonus)} each, pay each other no "
            "fees, and may upgrade each other's facilities. Each keeps their own points.",
        ),
        "cards": Rule(
            TintedIcon("gift", theme.GREEN),
            "Other tiles",
            "Events and resources roll a die for money or points. Feedback costs the leader "
            f"{count(board.feedback.loss, 'point')}, and gives anyone else {board.feedback.gain:,}.",
        ),
    }


def rule_of(board: Board, kind: StopKind) -> str | None:
    """What a kind of tile does, if that differs from the classic game."""
    _, loss, gain = board.feedback
    return {
        StopKind.COOPERATION: rules(board)["ally"].text,
        StopKind.FEEDBACK: f"If you lead on points, lose {loss:,}. Otherwise gain {gain:,}.",
    }.get(kind)


def condition(site: Site) -> str:
    return f"Level {site.level}{', worn' * site.worn}" if site.owner else "Broken"


def task_summary(shown: ShownState, site: Site) -> str:
    """What landing on a task would mean for the player whose turn it is."""
    player, facility = shown.seats[shown.seat], site.facility
    if site.owner and not site.worn:
        if site.owner not in (shown.seat, player.ally):
            return f"Pay {shown.name(site.owner)} {dollars(min(facility.fee, player.money))}"
        if site.level == TOP_LEVEL:
            return "Already at its best"
    job = "Mend for" if site.worn else "Upgrade for" if site.owner else "Auction from"
    gain = f"+{count(facility.points, 'point')}" if player.money >= facility.cost else "too dear"
    return f"{job} {dollars(facility.cost)}: {gain}"


def log_entry(shown: ShownState, event: events.BoardEvent) -> tuple[int, str] | None:
    name = shown.name
    match event:
        case events.Earned(_, int(last)):
            return last, f"Income. {name(last)} is last, and gets {dollars(GRANT)} more."
        case events.BidMade(seat, amount):
            return seat, f"{name(seat)} bids {dollars(amount)}."
        case events.Passed(seat):
            return seat, f"{name(seat)} passes."
        case events.Repaired(seat, stop) if stop.facility:
            return seat, f"{name(seat)} repairs it: +{count(stop.facility.points, 'point')}."
        case events.Mended(seat, stop) | events.Upgraded(seat, stop) if stop.facility:
            job = "mends" if isinstance(event, events.Mended) else "upgrades"
            gain = f"+{count(stop.facility.points, 'point')}, {dollars(-stop.facility.cost)}"
            return seat, f"{name(seat)} {job} it: {gain}."
        case events.TookOver(seat, _):
            return seat, f"{name(seat)} takes it over."
        case events.Wore(seat, stop, level) if stop.facility:
            return seat, f"{stop.facility.name}: {f'worn, at level {level}' if level else 'broken again'}."
        case events.Offered(seat, to):
            return seat, f"{name(seat)} offers {name(to)} an alliance."
    return None

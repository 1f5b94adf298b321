"""The board game's on-screen text, icons and colours."""

from mmv_arcade.sim.board import events
from mmv_arcade.sim.board.makers.numbers import feedback_card
from mmv_arcade.sim.board.rules import Board, Card, HouseRules, Stop, StopKind
from mmv_arcade.sim.board.visits import feedback_for
from mmv_arcade.ui.board import makers_wording
from mmv_arcade.ui.board.shown_state import ShownState
from mmv_arcade.ui.common.stats import TintedIcon
from mmv_arcade.ui.common.wording import count, dollars
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.colour import colour

# Each seat has a shape as well as a colour.
SEAT_ICONS = {
    seat: TintedIcon(f"seat-{seat}", tint)
    for seat, tint in enumerate((theme.RED, theme.BLUE, theme.AMBER, theme.PURPLE), 1)
}
STOP_ICONS = {
    StopKind.START: TintedIcon("flag", theme.INK),
    StopKind.TASK: TintedIcon("wrench", theme.SLATE),
    StopKind.EVENT: TintedIcon("card", colour("#E86FA4")),
    StopKind.RESOURCE: TintedIcon("gift", theme.GREEN),
    StopKind.COOPERATION: TintedIcon("handshake", theme.TEAL),
    StopKind.FEEDBACK: TintedIcon("chat", theme.ORANGE),
}
POINTS, FEE = TintedIcon("star", theme.AMBER), TintedIcon("handshake", theme.TEAL)
LEVEL, RENT = TintedIcon("up", theme.PURPLE), TintedIcon("calendar", theme.BLUE)
WEAR = TintedIcon("dice", theme.ORANGE)
KIND_NAMES = {
    StopKind.START: "Start",
    StopKind.TASK: "Task",
    StopKind.EVENT: "Event",
    StopKind.RESOURCE: "Resource",
    StopKind.COOPERATION: "Cooperation Opportunity",
    StopKind.FEEDBACK: "Community Feedback",
}
PLAYERS = {
    None: ("Person", "Someone at this screen."),
    "smart": ("Smart bot", "It looks ahead, but never sees the dice to come."),
    "always": ("Keen bot", "It takes the first die, and says yes whenever it can."),
    "never": ("Idle bot", "It takes the first die, and says no to everything."),
}
HOUSE_RULES = {
    "two_dice": ("Two dice", "Roll two dice, and move by either."),
    "pair_the_rest": (
        "Pair the rest",
        "When the first alliance forms, the other two ally too, without the bonus.",
    ),
    "partner": ("Teams from the start", "Two against two from round 1."),
}


def stop_name(stop: Stop) -> str:
    return stop.facility.name if stop.facility else KIND_NAMES[stop.kind]


def points(amount: int) -> str:
    return f"{'−' if amount < 0 else '+'}{count(abs(amount), 'point')}"


def effect(card: Card) -> str:
    parts = [points(card.points)] * bool(card.points) + [dollars(card.money, signed=True)] * bool(card.money)
    return ", ".join(parts) or "Nothing"


def shortfall(board: Board) -> str:
    money, lost, turns = board.shortfall
    return f"lose {dollars(money)} and {count(lost, 'point')}, and miss {count(turns, 'turn')}"


def rule_of(board: Board, kind: StopKind) -> str:
    threshold, loss, gain = board.feedback
    upkeep = count(board.maintenance_points, "point")
    return {
        StopKind.START: "Everyone starts here. Landing on it or passing it does nothing.",
        StopKind.TASK: (
            f"If it is broken, you may pay to repair it and take its points. If you cannot afford to, you "
            f"{shortfall(board)}. If another occupies it, even your ally, pay them its fee. "
            f"If you do, you may pay the fee to maintain it, for {upkeep}."
        ),
        StopKind.EVENT: "Roll a die for the news, which may be good or bad.",
        StopKind.RESOURCE: "Roll a die to see what help arrives.",
        StopKind.COOPERATION: (
            f"If you have no ally, the die finds you one, and you both gain {dollars(board.alliance_bonus)}. "
            "Allies' points are added together."
        ),
        StopKind.FEEDBACK: f"With {threshold:,} points or more, lose {loss:,}. With fewer, gain {gain:,}.",
    }[kind]


def house_rules(house: HouseRules) -> str:
    return " ".join(
        f"{name}: {text[0].lower()}{text[1:]}"
        for key, (name, text) in HOUSE_RULES.items()
        if getattr(house, key)
    )


def landing_summary(shown: ShownState, stop: Stop) -> str:
    """What landing there would mean for the player whose turn it is."""
    seat_state, owner, board = shown.seats[shown.seat], shown.owners.get(stop.number), shown.match.board
    if shown.match.house.makers:
        if stop.facility:
            return makers_wording.task_summary(shown, shown.sites[stop.number])
        if stop.kind is StopKind.FEEDBACK:
            scores = {seat: one.points for seat, one in shown.seats.items()}
            return points(feedback_card(board, scores, shown.seat).points)
        if stop.kind is StopKind.COOPERATION and not seat_state.ally:
            anyone = len(shown.seats) - 2 * len(shown.teams) > 1
            return "Offer an alliance" if anyone else "Nobody is free to ally"
    if facility := stop.facility:
        if owner is None:
            affordable = seat_state.money >= facility.cost
            return (
                f"Repair: {dollars(facility.cost)}, {points(facility.points)}"
                if affordable
                else "You cannot afford it!"
            )
        if owner != shown.seat:
            return f"Pay {shown.name(owner)} {dollars(min(facility.fee, seat_state.money))}"
        return f"Maintain: {dollars(facility.fee)}" if seat_state.money >= facility.fee else "Yours"
    return {
        StopKind.EVENT: "Good news or bad",
        StopKind.RESOURCE: "Help arrives",
        StopKind.COOPERATION: "You have an ally" if seat_state.ally else "Find an ally",
        StopKind.FEEDBACK: points(feedback_for(board.feedback, seat_state.points).points),
    }.get(stop.kind, "Nothing happens")


def log_entry(shown: ShownState, event: events.BoardEvent) -> tuple[int, str] | None:
    """An event's log entry, as a seat and a line of text, or None if it is not logged."""
    name = shown.name
    if shown.match.house.makers and (entry := makers_wording.log_entry(shown, event)):
        return entry
    match event:
        case events.TurnMissed(seat, _):
            return seat, f"{name(seat)} misses a turn."
        case events.Moved(seat, start, steps):
            return seat, f"{name(seat)} moves {steps}: {stop_name(shown.match.board.ahead(start, steps))}."
        case events.Drew(seat, _, card):
            return seat, f"{card.name}: {effect(card)}."
        case events.Paid(int(payer), int(payee), amount):
            return payer, f"{name(payer)} pays {name(payee)} {dollars(amount)}."
        case events.Repaired(seat, Stop(facility=facility)) if facility:
            return seat, f"{name(seat)} repairs it: {effect(Card('', -facility.cost, facility.points))}."
        case events.Maintained(seat, Stop(facility=facility)) if facility:
            return seat, f"{name(seat)} maintains it for {dollars(facility.fee)}."
        case events.Declined(seat, _):
            return seat, f"{name(seat)} leaves it be."
        case events.FellShort(seat, _):
            return seat, f"{name(seat)} cannot afford the repair."
        case events.Allied(seat, ally):
            return seat, f"{name(seat)} and {name(ally)} are allies."
    return None

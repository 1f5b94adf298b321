"""Plays the smart bot against one-line strategies in Makers: `python -m tools.board_strategies GAMES`."""

from collections.abc import Callable

import click

from mmv_arcade.bots.board import Bot, always, never, smart
from mmv_arcade.bots.board.makers import TableView, table_view
from mmv_arcade.bots.board.statistics import Tally
from mmv_arcade.content.boards import load_board
from mmv_arcade.content.shipped import find_level
from mmv_arcade.engine.world import World
from mmv_arcade.sim.board.makers.numbers import TOP_LEVEL
from mmv_arcade.sim.board.makers.orders import AcceptAlliance, Bid, Offer
from mmv_arcade.sim.board.orders import Answer, Move, offered
from mmv_arcade.sim.board.rules import PRESETS, SEAT_NAMES, Board, Match, Seat, StopKind


def preferring(score: Callable[[TableView, Answer], float]) -> Bot:
    """A bot that gives the answer with the best score, and among equals plays as `always` does."""

    def bot(world: World) -> Answer:
        view = table_view(world)
        return max(offered(world), key=lambda answer: score(view, answer))

    return bot


def points_there(view: TableView, answer: Answer) -> float:
    """The points that a move can be expected to score at once."""
    if not isinstance(answer, Move):
        return 0
    stop = view.board.ahead(view.stop, answer.steps)
    if site := view.sites.get(stop.number):
        ours = site.owner in (view.seat, view.allies[view.seat]) and site.level < TOP_LEVEL
        has_job = site.worn or not site.owner or ours
        return site.facility.points * (has_job and view.money[view.seat] >= site.facility.cost)
    cards = view.board.cards.get(stop.kind, ())
    return sum(card.points for card in cards) / max(len(cards), 1)


def lands_on(kind: StopKind) -> Bot:
    return preferring(
        lambda view, a: isinstance(a, Move) and view.board.ahead(view.stop, a.steps).kind is kind
    )


STRATEGIES = {
    "smart": smart,
    "always": always,
    "never": never,
    "highest die": preferring(lambda _, answer: getattr(answer, "steps", 0)),
    "highest bid": preferring(lambda _, answer: getattr(answer, "amount", 0)),
    "never bid": preferring(lambda _, answer: -isinstance(answer, Bid)),
    "never ally": preferring(lambda _, answer: -isinstance(answer, Offer | AcceptAlliance)),
    "go to tasks": lands_on(StopKind.TASK),
    "go to resources": lands_on(StopKind.RESOURCE),
    "most points now": preferring(points_there),
}


def win_rate(board: Board, one: Bot, others: Bot, games: int) -> float:
    """How often `one` wins in seat 1 against three of the `others`."""
    tally = Tally([one, others, others, others])
    for seed in range(games):
        tally.play(Match(board, tuple(map(Seat, SEAT_NAMES)), PRESETS["makers"], seed))
    return tally.wins[1] / games


@click.command()
@click.argument("games", type=click.IntRange(min=1))
def main(games: int) -> None:
    board = load_board(find_level("makers-valley"))
    click.echo(f"{'':<16}{'v 3 always':>12}{'v 3 smart':>12}")
    for name, bot in STRATEGIES.items():
        rates = (win_rate(board, bot, others, games) for others in (always, smart))
        click.echo(f"{name:<16}" + "".join(f"{rate:>12.1%}" for rate in rates))


if __name__ == "__main__":
    main()

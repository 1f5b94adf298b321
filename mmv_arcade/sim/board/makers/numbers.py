"""The numbers of Makers that are not the board's, and the sums that the rules, bots and window share."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from mmv_arcade.sim.board.rules import FACES, FEWEST_PLAYERS, Board, Card, Facility

LEAST_INCOME = 25  # above this, each percent of well-being pays everyone $1 a round
GRANT = 75  # for whoever is last
RENT_DIVISOR = 5  # each level of a sound facility pays a fifth of its fee a round
BID_STEP, BID_CHOICES = 50, 3
WELL_BEING = (0, 60, 80, 100)  # of a sound facility, by level; a worn one gives half
TOP_LEVEL = len(WELL_BEING) - 1


class TaskSite(NamedTuple):
    """A task as it stands now."""

    facility: Facility
    wears_on: int  # a face of the die
    owner: int | None = None
    level: int = 0  # 0 while it is broken
    worn: bool = False

    @property
    def rent(self) -> int:
        return 0 if self.worn else self.level * self.facility.fee // RENT_DIVISOR

    @property
    def share(self) -> int:
        """What its owner pays another who mends it."""
        return self.facility.cost // 2


def broken_sites(board: Board) -> dict[int, TaskSite]:
    """Every task as the game begins, by the number of its stop. They take the faces in the ring's order."""
    tasks = [(stop, stop.facility) for stop in board.stops if stop.facility]
    return {
        stop.number: TaskSite(facility, index % FACES + 1) for index, (stop, facility) in enumerate(tasks)
    }


def wears_after(round_number: int, players: int) -> bool:
    """Two players could not keep up with wear in every round, so they have it in every other."""
    return players > FEWEST_PLAYERS or round_number % 2 == 0


def well_being(sites: Collection[TaskSite]) -> int:
    """The district's well-being, in percent."""
    return sum(WELL_BEING[site.level] // (1 + site.worn) for site in sites) // max(len(sites), 1)


def common_income(sites: Collection[TaskSite]) -> int:
    return max(LEAST_INCOME, well_being(sites))


def rents(sites: Iterable[TaskSite], seat: int) -> int:
    return sum(site.rent for site in sites if site.owner == seat)


def feedback_card(board: Board, points: Mapping[int, int], seat: int) -> Card:
    """Community Feedback asks more of a player who is ahead of all the others."""
    if all(points[seat] > theirs for other, theirs in points.items() if other != seat):
        return Card("High Expectations", 0, -board.feedback.loss)
    return Card("Encouragement", 0, board.feedback.gain)

"""Noticing that a game runs slower than it was asked to."""

SPELL = 1.5  # seconds
BEHIND = 0.85  # of the speed that was asked for


class SpeedMonitor:
    def __init__(self) -> None:
        self._asked = 0
        self._seconds = self._played = 0.0
        self._speeds: list[float] = []  # over the last two spells

    def note(self, asked: int, seconds: float, played: float) -> None:
        """So many `seconds` went by, in which the game moved on by `played` of its own."""
        if asked != self._asked:
            self._asked, self._seconds, self._played, self._speeds = asked, 0, 0, []
        self._seconds += seconds
        self._played += played
        if self._seconds >= SPELL:
            self._speeds = [*self._speeds[-1:], self._played / self._seconds]
            self._seconds = self._played = 0

    @property
    def actual_speed(self) -> float | None:
        """The true speed, once two spells in a row fall short. One stall is not worth a word."""
        behind = len(self._speeds) == 2 and max(self._speeds) < BEHIND * self._asked
        return sum(self._speeds) / 2 if behind else None

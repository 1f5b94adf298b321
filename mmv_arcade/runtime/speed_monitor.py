"""Detects when a game runs slower than the chosen speed."""

INTERVAL = 1.5  # seconds
BEHIND = 0.85  # of the chosen speed


class SpeedMonitor:
    def __init__(self) -> None:
        self._speed = 0
        self._seconds = self._played = 0.0
        self._speeds: list[float] = []  # over the last two intervals

    def note(self, speed: int, seconds: float, played: float) -> None:
        """Record that the game advanced by `played` game seconds in `seconds` of real time."""
        if speed != self._speed:
            self._speed, self._seconds, self._played, self._speeds = speed, 0, 0, []
        self._seconds += seconds
        self._played += played
        if self._seconds >= INTERVAL:
            self._speeds = [*self._speeds[-1:], self._played / self._seconds]
            self._seconds = self._played = 0

    @property
    def actual_speed(self) -> float | None:
        """The measured speed, once two intervals in a row fall short. A single stall is ignored."""
        behind = len(self._speeds) == 2 and max(self._speeds) < BEHIND * self._speed
        return sum(self._speeds) / 2 if behind else None

"""The host's record of the chat, and its rate limit."""

from collections import deque
from collections.abc import Iterable
from time import monotonic

from mmv_arcade.net.messages import Said

BURST, SECONDS = 5, 10  # a member may say so many lines in any so many seconds
KEPT = 50  # the lines that someone who joins or rejoins is sent


class Chat:
    def __init__(self, lines: Iterable[Said] = ()) -> None:
        self.lines = deque(lines, maxlen=KEPT)
        self.count = len(self.lines)  # including those no longer kept
        self._recent: list[tuple[float, str]] = []  # when each line was said, and by whose token

    def add(self, token: str, said: Said) -> bool:
        """Add a member's line, unless they are over the limit. Returns whether it was added."""
        now = monotonic()
        self._recent = [(when, who) for when, who in self._recent if now - when < SECONDS]
        if sum(who == token for _, who in self._recent) >= BURST:
            return False
        self._recent.append((now, token))
        self.lines.append(said)
        self.count += 1
        return True

    def since(self, count: int) -> list[Said]:
        return list(self.lines)[count - self.count :] if count < self.count else []

"""A pilot for a level with events, who stops when one has made the plan stale."""

from mmv_arcade.bots.power.foresight import Stance, ahead, dawn_of, next_rise, stocking
from mmv_arcade.bots.power.pilot import LONGEST_ATTEMPT, Pilot
from mmv_arcade.bots.power.plan import LONGEST_WIN
from mmv_arcade.game.session import Session
from mmv_arcade.power.incidents import Story


class Lookout(Pilot):
    def __init__(self, session: Session, stance: Stance) -> None:
        super().__init__(session)
        self.has_news = False
        self._ahead, self._past = ahead(self.world), self.world.the(Story).past
        self._rise = next_rise(self.world) if stance is Stance.STOCK_UP else None

    def wait_for_news(self) -> None:
        """With the plan played out and no win, an event may yet bring the cities or the money for one."""
        now = self.session.tick
        dawns = [dawn for dawn in map(dawn_of, self._ahead) if dawn <= now + LONGEST_WIN]
        self._last_tick = max([now, *dawns]) + LONGEST_ATTEMPT
        while not (self.has_news or self._is_decided()) and self._step():
            pass

    def _step(self) -> bool:
        if self._rise and self.session.tick + 1 == dawn_of(self._rise):
            for order in stocking(self.world, self._rise):
                self._give(order)
        going_on = super()._step()
        if (past := self.world.the(Story).past) != self._past:
            self._past, self.has_news = past, len(ahead(self.world)) < len(self._ahead)
        return going_on and not self.has_news

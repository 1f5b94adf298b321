"""Trying plans: first one in each plain style, then detours from the best so far."""

from collections.abc import Callable, Iterator

from mmv_arcade.bots.power.aim import Aim
from mmv_arcade.bots.power.plan import NEVER, Plan, finish
from mmv_arcade.bots.power.stage import Stage
from mmv_arcade.bots.power.style import Style, choices
from mmv_arcade.core.chance import Stream
from mmv_arcade.core.clock import TICKS_PER_DAY

Progress = Callable[[int, int], None]

EFFORT = 6_000_000  # in the atlas's count
EFFORT_WITHOUT_A_WIN = 20 * EFFORT  # one plan for a large valley can take this much
MOST_PLANS = 400
PLANS_KEPT = 4
ZEALS = (10, 50, 150, 1000)
LONGEST_PAYBACK = 60 * TICKS_PER_DAY  # until there is a winning plan to measure by
FREE_PLAY_TICKS = 10 * TICKS_PER_DAY
FREE_PLAY_MOVES = 40


class Search:
    def __init__(self, opening: Stage, aim: Aim) -> None:
        self.opening, self.aim = opening, aim
        self.atlas = opening.move.valley.atlas
        owned = {station.kind.id for station in opening.move.valley.stations}
        self.kinds = tuple(k for k in self.atlas.rules.plants.values() if k.buildable or k.id in owned)
        self.luck = Stream(0, "bot")
        self.kept = [(finish(opening, aim), Style(self.kinds, ZEALS[1]))]

    @property
    def best(self) -> Plan:
        return self.kept[0][0]

    def run(self, progress: Progress) -> list[Plan]:
        """The best few plans, best first."""
        for tried, (stage, style) in enumerate(self._trials(), 1):
            self._keep(self._follow(stage, style), style)
            # Where a plan is dear, each plain style still gets its chance to find the first win.
            lost = self.best.won_at == NEVER and not self.aim.endless and tried <= len(self.kinds)
            done = max(tried, self.atlas.effort * MOST_PLANS // (EFFORT_WITHOUT_A_WIN if lost else EFFORT))
            if done >= MOST_PLANS:
                break
            progress(done, MOST_PLANS)
        return [plan for plan, _ in self.kept]

    def _trials(self) -> Iterator[tuple[Stage, Style]]:
        yield self.opening, Style(self.kinds, ZEALS[1])
        for kind in self.kinds:
            yield self.opening, Style((kind,), ZEALS[1])
        for zeal in ZEALS:
            yield self.opening, Style(self.kinds, zeal)
        while self.kinds:
            yield self._detour()

    def _detour(self) -> tuple[Stage, Style]:
        """Leave a good plan at some stage by another move, and go on in its style or a new one."""
        plan, style = self.kept[min(self.luck.below(len(self.kept)), self.luck.below(len(self.kept)))]
        stage = self.luck.pick(plan.last.chain()[:-1] or [self.opening])
        if self.luck.below(2):
            kinds = self.luck.shuffled(self.kinds)[: self.luck.between(1, len(self.kinds))]
            style = Style(tuple(kinds), self.luck.pick(ZEALS))
        turning = Style((self.luck.pick(self.kinds),), style.zeal) if self.luck.below(2) else style
        options = choices(stage, self.aim, turning, self._horizon(stage, self.best))
        return stage.then(self.luck.pick(options[:6])) if options else stage, style

    def _follow(self, stage: Stage, style: Style) -> Plan:
        """Make the best move in a style again and again, and keep the best place to stop."""
        plan = finish(stage, self.aim)
        while self._worth_going_on(stage, plan):
            horizon = self._horizon(stage, plan)
            options = choices(stage, self.aim, style, horizon)
            if not options and not stage.outlook.met and len(style.kinds) < len(self.kinds):
                options = choices(stage, self.aim, Style(self.kinds, style.zeal), horizon)
            if not options:
                break
            stage = stage.then(options[0])
            plan = min(plan, finish(stage, self.aim), key=lambda plan: plan.rank)
        return plan

    def _worth_going_on(self, stage: Stage, plan: Plan) -> bool:
        if self.aim.endless:
            stages = stage.chain()[1:]
            in_time = not stages or stage.tick < stages[0].tick + FREE_PLAY_TICKS
            return in_time and len(stages) < FREE_PLAY_MOVES and self.atlas.effort < 3 * EFFORT
        won_at = min(plan.won_at, self.best.won_at)
        limit = EFFORT_WITHOUT_A_WIN if won_at == NEVER else 3 * EFFORT
        to_beat = min(plan.won_at, self.kept[-1][0].won_at if len(self.kept) == PLANS_KEPT else NEVER)
        return self.atlas.effort < limit and stage.tick + max(1, self._hold) < to_beat

    @property
    def _hold(self) -> int:
        return self.aim.hold_days * TICKS_PER_DAY

    def _horizon(self, stage: Stage, plan: Plan) -> int:
        """The tick after which more earnings come too late to help."""
        won_at = plan.won_at if plan.won_at != NEVER else self.best.won_at
        return stage.tick + LONGEST_PAYBACK if won_at == NEVER else won_at - self._hold

    def _keep(self, plan: Plan, style: Style) -> None:
        if all(plan.rank != other.rank for other, _ in self.kept):
            self.kept = sorted([*self.kept, (plan, style)], key=lambda pair: pair[0].rank)[:PLANS_KEPT]

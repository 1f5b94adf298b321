"""Trying plans: first one in each plain style, then detours from the best so far."""

from collections.abc import Callable, Iterator

from mmv_arcade.bots.power.plan import NEVER, Plan, finish
from mmv_arcade.bots.power.stage import Option, Stage
from mmv_arcade.bots.power.strategy import Style, choices, habit
from mmv_arcade.bots.power.target import Aim, has_room_for
from mmv_arcade.engine.clock import TICKS_PER_DAY
from mmv_arcade.engine.random_stream import Stream
from mmv_arcade.sim.rules import PlantKind

Progress = Callable[[int, int], None]

MOST_PLANS = 300
HASTY_PLANS = 40  # for each leg of a level with events, which takes many searches
PLANS_KEPT = 4
# In the atlas's count: when to start no more plans, to cut one short, and to give up even on a first win.
ENOUGH_EFFORT, MUCH_EFFORT, UTMOST_EFFORT = 5_000_000, 15_000_000, 80_000_000

ZEALS = (10, 50, 150, 1000)
USUAL_ZEAL = 50
LONGEST_PAYBACK = 60 * TICKS_PER_DAY  # until there is a winning plan to measure by
FREE_PLAY_TICKS = 10 * TICKS_PER_DAY  # from the first move
FREE_PLAY_MOVES = 40


class Search:
    def __init__(self, opening: Stage, aim: Aim) -> None:
        self.opening, self.aim = opening, aim
        self.atlas = opening.move.valley.atlas
        owned = {station.kind.id for station in opening.move.valley.stations}
        usable = [kind for kind in self.atlas.rules.plants.values() if kind.buildable or kind.id in owned]
        self.kinds = tuple(kind for kind in usable if kind.id not in self.atlas.prepaid)
        self.luck = Stream(0, "bot")
        self.utmost_effort = UTMOST_EFFORT if has_room_for(opening.move.valley, aim) else ENOUGH_EFFORT
        self.kept = [(finish(opening, aim), Style(self.kinds, USUAL_ZEAL))]
        self.favourites = self.kinds  # those that the best plan uses

    @property
    def best(self) -> Plan:
        return self.kept[0][0]

    def run(self, progress: Progress | None = None, hasty: bool = False) -> list[Plan]:
        """The best few plans, best first."""
        done, enough = 0, min(HASTY_PLANS, MOST_PLANS) if hasty else MOST_PLANS
        for tried, (stage, style) in enumerate(self._trials(), 1):
            self._keep(self._follow(stage, style), style)
            # Where plans are dear, each kind of plant still gets its chance to find the first win.
            hoping = self.best.won_at == NEVER and not self.aim.endless and tried <= len(self.kinds)
            spent = self.atlas.effort * MOST_PLANS // (self.utmost_effort if hoping else ENOUGH_EFFORT)
            if (done := max(done, tried, spent)) >= enough:
                break
            if progress:
                progress(done, MOST_PLANS)
        return [plan for plan, _ in self.kept]

    def _trials(self) -> Iterator[tuple[Stage, Style]]:
        yield self.opening, Style(self.kinds, USUAL_ZEAL)
        for kind in self.kinds:
            yield self.opening, Style((kind,), USUAL_ZEAL)
        for zeal in ZEALS:
            yield self.opening, Style(self.favourites, zeal)
        yield self.opening, Style(self.favourites, min(ZEALS), renews=True)
        while self.kinds:
            yield self._detour()

    def _detour(self) -> tuple[Stage, Style]:
        """Leave a good plan at some stage by another move, and go on in its style or in a new one."""
        luck = self.luck
        plan, style = self.kept[min(luck.below(len(self.kept)), luck.below(len(self.kept)))]
        stage = luck.pick(plan.last.chain()[:-1] or [self.opening])
        if luck.below(2):
            kinds = [*luck.shuffled(self._kinds_in(plan))[: luck.between(1, 3)], luck.pick(self.kinds)]
            style = Style(tuple(dict.fromkeys(kinds)), luck.pick(ZEALS), renews=not luck.below(5))
        turning = Style((luck.pick(self.kinds),), style.zeal, renews=True) if luck.below(2) else style
        options = choices(stage, self.aim, turning, self._horizon(stage, plan))
        return stage.then(luck.pick(options[:6])) if options else stage, style

    def _follow(self, stage: Stage, style: Style) -> Plan:
        """Make a style's best move again and again, and keep the best place to stop."""
        plan = finish(stage, self.aim)
        while self._worth_going_on(stage, plan) and (option := self._next_move(stage, style, plan)):
            stage = stage.then(option)
            plan = min(plan, finish(stage, self.aim), key=lambda plan: plan.rank)
        return plan

    def _next_move(self, stage: Stage, style: Style, plan: Plan) -> Option | None:
        """Short of the goal, a style that is out of ideas may use other plants."""
        others = [] if stage.outlook.met else [self.favourites, self.kinds]
        for kinds in dict.fromkeys([habit(stage, style), style.kinds, *others]):
            if options := choices(stage, self.aim, style._replace(kinds=kinds), self._horizon(stage, plan)):
                return options[0]
        return None

    def _worth_going_on(self, stage: Stage, plan: Plan) -> bool:
        if self.aim.endless:
            in_time = not stage.moves or stage.tick < stage.chain()[1].tick + FREE_PLAY_TICKS
            return in_time and stage.moves < FREE_PLAY_MOVES and self.atlas.effort < MUCH_EFFORT
        effort = self.utmost_effort if plan.won_at == self.best.won_at == NEVER else MUCH_EFFORT
        to_beat = min(plan.won_at, self.kept[-1][0].won_at)
        return self.atlas.effort < effort and stage.tick + self.aim.hold_ticks < to_beat

    def _horizon(self, stage: Stage, plan: Plan) -> int:
        """The tick after which more earnings come too late to help."""
        won_at = self.best.won_at if plan.won_at == NEVER else plan.won_at
        return stage.tick + LONGEST_PAYBACK if won_at == NEVER else won_at - self.aim.hold_ticks

    def _kinds_in(self, plan: Plan) -> tuple[PlantKind, ...]:
        used = {station.kind.id for stage in plan.last.chain() for station in stage.move.valley.stations}
        return tuple(kind for kind in self.kinds if kind.id in used)

    def _keep(self, plan: Plan, style: Style) -> None:
        if all(plan.rank != other.rank for other, _ in self.kept):
            self.kept = sorted([*self.kept, (plan, style)], key=lambda pair: pair[0].rank)[:PLANS_KEPT]
            self.favourites = self._kinds_in(self.best)

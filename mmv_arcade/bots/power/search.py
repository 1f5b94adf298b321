"""The plan search: a greedy plan for each basic strategy, then random variations of the best so far."""

from collections.abc import Callable, Iterator

from mmv_arcade.bots.power.map_analysis import PlantSpec
from mmv_arcade.bots.power.plan import NEVER, Option, Plan, PlanStep, finish
from mmv_arcade.bots.power.strategy import Strategy, choices, kinds_to_consider
from mmv_arcade.bots.power.target import PlanTarget, has_room_for
from mmv_arcade.engine.clock import TICKS_PER_DAY
from mmv_arcade.engine.random_stream import RandomStream

Progress = Callable[[int, int], None]

MAX_PLANS = 300
QUICK_PLANS = 40  # for each segment of a level with events, which needs many searches
PLANS_KEPT = 4
# Limits on `MapAnalysis.effort`: start no more plans, cut one short, give up even on a first win.
ENOUGH_EFFORT, MUCH_EFFORT, UTMOST_EFFORT = 5_000_000, 15_000_000, 80_000_000

GOAL_WEIGHTS = (10, 50, 150, 1000)
USUAL_GOAL_WEIGHT = 50
LONGEST_PAYBACK = 60 * TICKS_PER_DAY  # until there is a winning plan to measure by
FREE_PLAY_TICKS = 10 * TICKS_PER_DAY  # from the first move
FREE_PLAY_MOVES = 40


class PlanSearch:
    def __init__(self, opening: PlanStep, target: PlanTarget) -> None:
        self.opening, self.target = opening, target
        self.analysis = opening.move.model.analysis
        owned = {plant.kind.id for plant in opening.move.model.plants}
        usable = [kind for kind in self.analysis.plants.values() if kind.buildable or kind.id in owned]
        self.kinds = tuple(kind for kind in usable if kind.id not in self.analysis.prepaid)
        self.random = RandomStream(0, "bot")
        self.utmost_effort = UTMOST_EFFORT if has_room_for(opening.move.model, target) else ENOUGH_EFFORT
        self.kept = [(finish(opening, target), Strategy(self.kinds, USUAL_GOAL_WEIGHT))]
        self.favourites = self.kinds  # those that the best plan uses

    @property
    def best(self) -> Plan:
        return self.kept[0][0]

    def run(self, progress: Progress | None = None, quick: bool = False) -> list[Plan]:
        """The best few plans, best first."""
        done, enough = 0, min(QUICK_PLANS, MAX_PLANS) if quick else MAX_PLANS
        for tried, (step, strategy) in enumerate(self._trials(), 1):
            self._keep(self._follow(step, strategy), strategy)
            # Even when plans are costly, each kind of plant gets a chance to find the first win.
            hoping = self.best.won_at == NEVER and not self.target.endless and tried <= len(self.kinds)
            spent = self.analysis.effort * MAX_PLANS // (self.utmost_effort if hoping else ENOUGH_EFFORT)
            if (done := max(done, tried, spent)) >= enough:
                break
            if progress:
                progress(done, MAX_PLANS)
        return [plan for plan, _ in self.kept]

    def _trials(self) -> Iterator[tuple[PlanStep, Strategy]]:
        yield self.opening, Strategy(self.kinds, USUAL_GOAL_WEIGHT)
        for kind in self.kinds:
            yield self.opening, Strategy((kind,), USUAL_GOAL_WEIGHT)
        for goal_weight in GOAL_WEIGHTS:
            yield self.opening, Strategy(self.favourites, goal_weight)
        yield self.opening, Strategy(self.favourites, min(GOAL_WEIGHTS), replaces=True)
        while self.kinds:
            yield self._variation()

    def _variation(self) -> tuple[PlanStep, Strategy]:
        """Branch from a good plan at a random step, and continue with its strategy or a new one."""
        random = self.random
        plan, strategy = self.kept[min(random.below(len(self.kept)), random.below(len(self.kept)))]
        step = random.pick(plan.last.chain()[:-1] or [self.opening])
        if random.below(2):
            kinds = [*random.shuffled(self._kinds_in(plan))[: random.between(1, 3)], random.pick(self.kinds)]
            strategy = Strategy(
                tuple(dict.fromkeys(kinds)), random.pick(GOAL_WEIGHTS), replaces=not random.below(5)
            )
        branch = (
            Strategy((random.pick(self.kinds),), strategy.goal_weight, replaces=True)
            if random.below(2)
            else strategy
        )
        options = choices(step, self.target, branch, self._horizon(step, plan))
        return step.then(random.pick(options[:6])) if options else step, strategy

    def _follow(self, step: PlanStep, strategy: Strategy) -> Plan:
        """Greedily make a strategy's best move, and return the plan that stops at the best step."""
        plan = finish(step, self.target)
        while self._worth_going_on(step, plan) and (option := self._next_move(step, strategy, plan)):
            step = step.then(option)
            plan = min(plan, finish(step, self.target), key=lambda plan: plan.sort_key)
        return plan

    def _next_move(self, step: PlanStep, strategy: Strategy, plan: Plan) -> Option | None:
        """The strategy's best move. Short of the goal, it falls back on other kinds of plant."""
        others = [] if step.evaluation.met else [self.favourites, self.kinds]
        for kinds in dict.fromkeys([kinds_to_consider(step, strategy), strategy.kinds, *others]):
            if options := choices(
                step, self.target, strategy._replace(kinds=kinds), self._horizon(step, plan)
            ):
                return options[0]
        return None

    def _worth_going_on(self, step: PlanStep, plan: Plan) -> bool:
        if self.target.endless:
            in_time = not step.moves or step.tick < step.chain()[1].tick + FREE_PLAY_TICKS
            return in_time and step.moves < FREE_PLAY_MOVES and self.analysis.effort < MUCH_EFFORT
        effort = self.utmost_effort if plan.won_at == self.best.won_at == NEVER else MUCH_EFFORT
        to_beat = min(plan.won_at, self.kept[-1][0].won_at)
        return self.analysis.effort < effort and step.tick + self.target.hold_ticks < to_beat

    def _horizon(self, step: PlanStep, plan: Plan) -> int:
        """The tick after which more earnings come too late to help."""
        won_at = self.best.won_at if plan.won_at == NEVER else plan.won_at
        return step.tick + LONGEST_PAYBACK if won_at == NEVER else won_at - self.target.hold_ticks

    def _kinds_in(self, plan: Plan) -> tuple[PlantSpec, ...]:
        used = {plant.kind.id for step in plan.last.chain() for plant in step.move.model.plants}
        return tuple(kind for kind in self.kinds if kind.id in used)

    def _keep(self, plan: Plan, strategy: Strategy) -> None:
        if all(plan.sort_key != other.sort_key for other, _ in self.kept):
            self.kept = sorted([*self.kept, (plan, strategy)], key=lambda pair: pair[0].sort_key)[:PLANS_KEPT]
            self.favourites = self._kinds_in(self.best)

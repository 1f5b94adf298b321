import gc
from dataclasses import dataclass

import esper

from mmv_arcade.engine.clock import Clock
from mmv_arcade.engine.world import World


@dataclass
class Count:
    value: int


def test_worlds_do_not_share_entities():
    one, other = World(), World()
    first, second = one.spawn(Count(1)), other.spawn(Count(2))
    assert (one.get(first, Count), other.get(second, Count)) == (Count(1), Count(2))


def test_queries_answer_in_order_of_creation_and_forget_the_despawned():
    world = World()
    entities = [world.spawn(Count(n)) for n in range(200)]
    for entity in entities[:190:2]:
        world.despawn(entity)
    assert list(world.components(Count)) == entities[1:190:2] + entities[190:]


def test_a_fork_keeps_the_ids_and_shares_no_state():
    world = World()
    gone, kept = world.spawn(Count(0)), world.spawn(Count(1))
    world.despawn(gone)
    twin = world.fork()
    twin.get(kept, Count).value = 9
    assert world.get(kept, Count).value == 1
    assert twin.spawn(Count(2)) == world.spawn(Count(2))


def test_what_is_derived_is_kept_until_the_entities_change():
    def census(world):
        return list(world.components(Count))

    world = World()
    assert world.cached(census) is world.cached(census)
    entity = world.spawn(Count(0))
    assert world.cached(census) == [entity]


def test_abandoned_worlds_leave_nothing_in_esper():
    gc.collect()
    World().spawn(Count(0))
    before = len(esper.list_worlds())
    for _ in range(50):
        World().spawn(Count(0))
    assert len(esper.list_worlds()) == before


def test_the_clock_starts_at_six_and_days_run_from_dawn():
    readings = [(Clock(tick).day, Clock(tick).hour_and_minute) for tick in (0, 1, 120, 239, 240)]
    assert readings == [(1, (6, 0)), (1, (6, 6)), (1, (18, 0)), (1, (5, 54)), (2, (6, 0))]

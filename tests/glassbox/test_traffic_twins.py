"""Traffic's kernels against their plain twins, on random towns."""

from collections import deque
from itertools import pairwise

import pytest

from mmv_arcade.engine.playback import play_orders
from mmv_arcade.sim.glassbox.traffic import booking
from mmv_arcade.sim.glassbox.traffic.queues import LinkQueues, Traffic
from mmv_arcade.sim.glassbox.traffic.search import HURRY_FROM
from tests.glassbox.jams import random_jam
from tests.glassbox.reference_traffic import Car, PlainBooking, PlainQueues


@pytest.mark.parametrize("seed", range(6))
def test_queues_move_as_the_plain_ones_do(seed, monkeypatch):
    session, _ = random_jam(seed)
    queues = booking.queues_of(session.world, "road")
    graph, send, move = queues.graph, LinkQueues.send, LinkQueues.move
    plain = PlainQueues(
        *(dict(zip(graph.cells.tolist(), n.tolist(), strict=True)) for n in (queues.capacity, queues.storage))
    )

    def send_both(self, agents, links, steps):
        for agent, first in zip(agents, links.tolist(), strict=True):
            path = [first]
            for way in steps[agent["step"] + 1 : agent["last_step"] + 1].tolist():
                path.append(graph.ahead[path[-1]] * 4 + way)
            ways = deque((int(graph.cells[link // 4]), int(link % 4)) for link in path)
            plain.send(Car(int(agent["sink"]), int(agent["pace"]), ways, int(agent["ready"])))
        send(self, agents, links, steps)

    def move_both(self, tick):
        arrivals = move(self, tick)
        assert arrivals["sink"].tolist() == plain.move(tick)
        agents, places, outside = self.listing()
        assert list(zip(places, outside, agents["sink"], agents["ready"], strict=True)) == plain.listing()
        return arrivals

    monkeypatch.setattr(LinkQueues, "send", send_both)
    monkeypatch.setattr(LinkQueues, "move", move_both)
    play_orders(session, [], 100)
    assert session.world.resource(Traffic).trips > 20


@pytest.mark.parametrize(
    ("seed", "expanded", "slack"), [*((n, 0, 9 / 8) for n in range(6)), (1, HURRY_FROM, 3)]
)
def test_each_trip_is_nearly_the_quickest_that_a_plain_search_finds(seed, expanded, slack, monkeypatch):
    monkeypatch.setattr(booking, "MANY_SENDERS", 1 if seed % 2 else 100)
    book, checked = booking.book, []

    def book_and_check(roads, demand, senders, limits, space, bookings):
        plain, space.counts[1] = PlainBooking(roads, demand), expanded
        assert book(roads, demand, senders, limits, space, bookings)
        trips = deque(bookings.trips[: bookings.progress[0]["trips"]].tolist())
        for sender, (entrances, own, wanted) in enumerate(
            zip(*(column.tolist() for column in senders[:3]), strict=True)
        ):
            left = wanted
            while left and (found := plain.quickest(entrances, own))[1]:
                by, sink, agents, start, length = trips.popleft()
                path = bookings.links[start : start + length].tolist()
                assert (by, path[0] // 4 in entrances, sink in found[1]) == (sender, True, True)
                assert all(roads.ahead[link] == onto // 4 for link, onto in pairwise(path))
                cost = sum(plain.cost(link, not step) for step, link in enumerate(path))
                assert found[0] <= cost <= found[0] * slack
                assert plain.take(path, left) == agents
                left -= agents
                checked.append(length)
            assert senders.granted[sender] == (wanted - left or booking.REFUSED)
        assert not trips
        assert plain.delay == roads.links["delay"].tolist()
        return True

    monkeypatch.setattr(booking, "book", book_and_check)
    play_orders(*random_jam(seed, changes=10), 120)
    assert len(checked) > 20


def test_bookings_that_run_out_of_room_carry_on_in_more(monkeypatch):
    def played():
        session, orders = random_jam(2, changes=10)
        play_orders(session, orders, 120)
        return session.report()

    roomy = played()
    monkeypatch.setattr(booking, "FIRST_TRIPS", 1)
    cramped = played()
    assert (cramped["agents"], cramped["traffic"]["trips"]) == (roomy["agents"], roomy["traffic"]["trips"])

"""Plain twins of traffic's kernels: link queues as deques, and booking by Dijkstra's algorithm."""

import heapq
from collections import defaultdict, deque
from dataclasses import dataclass

from mmv_arcade.sim.glassbox.traffic.booking_kernel import CROWDING, SMALLEST_CONVOY
from mmv_arcade.sim.glassbox.traffic.queue_kernels import PATIENCE
from mmv_arcade.sim.glassbox.traffic.tables import HOUR, MOST_DELAY, PARTS


@dataclass
class Car:
    sink: int
    pace: int
    path: deque  # of links, as (cell, direction), from the one that it is on
    ready: int


class PlainQueues:
    def __init__(self, capacity, storage):
        """Both are by cell."""
        self.capacity, self.storage = capacity, storage
        self.on, self.outside = defaultdict(deque), defaultdict(deque)
        self.used, self.stuck = defaultdict(int), defaultdict(int)

    def send(self, car):
        self.outside[car.path[0]].append(car)

    def move(self, tick):
        """Returns the sinks of those that arrive."""
        room = {
            (cell, way): self.storage[cell] - len(self.on[cell, way])
            for cell in self.capacity
            for way in range(4)
        }
        shuffled, arrived = (tick * 2654435761 >> 12) % 10, []
        for way in ((shuffled + (turn if shuffled < 5 else -turn)) % 5 for turn in range(5)):
            for link in sorted(room):
                if way == 4:
                    self._start(link, room, tick)
                elif link[1] == way:
                    arrived += self._leave(link, room, tick)
        for link in room:
            self.used[link] = max(self.used[link] - self.capacity[link[0]], 0)
        return arrived

    def listing(self):
        return [
            (4 * cell + way, outside, car.sink, car.ready)
            for outside, queues in enumerate((self.on, self.outside))
            for (cell, way), cars in sorted(queues.items())
            for car in cars
        ]

    def _pushes(self, key, cell):
        patience = PATIENCE + HOUR // self.capacity[cell]
        return -(-self.capacity[cell] // HOUR) if self.stuck[key] >= patience else 0

    def _enter(self, car, room, tick):
        self.on[car.path[0]].append(car)
        car.ready, room[car.path[0]] = tick + car.pace, room[car.path[0]] - 1

    def _start(self, link, room, tick):
        key, cars = (link, "outside"), self.outside[link]
        pushes = self._pushes(key, link[0])
        while cars and (room[link] > 0 or pushes > 0):
            self._enter(cars.popleft(), room, tick)
            pushes, self.stuck[key] = pushes - 1, 0
        self.stuck[key] += bool(cars)

    def _leave(self, link, room, tick):
        cars, pushes, arrived = self.on[link], self._pushes(link, link[0]), []
        while cars and cars[0].ready <= tick and self.used[link] < self.capacity[link[0]]:
            if len(cars[0].path) > 1 and room[cars[0].path[1]] <= 0 and pushes <= 0:
                self.stuck[link] += 1
                break
            car = cars.popleft()
            car.path.popleft()
            if car.path:
                self._enter(car, room, tick)
            else:
                arrived.append(car.sink)
            self.used[link], self.stuck[link], pushes = self.used[link] + HOUR, 0, pushes - 1
        return arrived


class PlainBooking:
    """It books no path of its own, since several can tie. It says what the quickest would cost."""

    def __init__(self, roads, demand):
        self.roads, self.demand = roads, demand
        self.delay, self.driveways = roads.links["delay"].tolist(), roads.driveways.tolist()
        self.room = demand.room.tolist()

    def cost(self, link, is_first):
        wait = self.driveways[link] * HOUR * PARTS // self.roads.capacity[link // 4] if is_first else 0
        return self.roads.free_cost + self.delay[link] + min(wait, MOST_DELAY)

    def quickest(self, entrances, own):
        """The cost of the quickest trip to the first destination that has one, and its sinks."""
        for takes in self.demand.takes:
            sinks = {own} if self.demand.going_home else set(takes.nonzero()[0].tolist()) - {own}
            sinks = {unit for unit in sinks if self.room[unit] >= self.demand.load}
            heap, seen = [(0, node) for node in sorted(entrances) if node >= 0], set()
            while heap and heap[0][0] <= self.demand.most_cost:
                cost, node = heapq.heappop(heap)
                if node < 0:
                    return cost, sinks
                for link in () if node in seen else range(4 * node, 4 * node + 4):
                    if self.roads.ahead[link] >= 0 or self.roads.unit_ahead[link] in sinks:
                        heapq.heappush(
                            heap, (cost + self.cost(link, node in entrances), self.roads.ahead[link])
                        )
                seen.add(node)
        return None, set()

    def take(self, path, wanted):
        """Book a path, and return how many agents take it."""
        sink = self.roads.unit_ahead[path[-1]]
        convoy = max(self.roads.capacity[path[0] // 4] // 2, SMALLEST_CONVOY)
        agents = min(wanted, self.room[sink] // self.demand.load, convoy)
        self.room[sink] -= agents * self.demand.load
        self.driveways[path[0]] += agents
        for link in path:
            added = agents * HOUR * PARTS // (CROWDING * self.roads.capacity[link // 4])
            self.delay[link] = min(self.delay[link] + added, MOST_DELAY)
        return agents

"""Traffic as a feature, for a level whose scripts give a network a capacity."""

from mmv_arcade.engine.feature import Feature
from mmv_arcade.engine.world import Entity, World
from mmv_arcade.sim.glassbox.layers import Layers
from mmv_arcade.sim.glassbox.script import Script
from mmv_arcade.sim.glassbox.traffic.driving import MoveTraffic, create_traffic, follow_networks, lose_unit
from mmv_arcade.sim.glassbox.traffic.records import RECORDS, traffic_hash


def follow_roads(world: World) -> None:
    """Call it after a network's tiles change."""
    if world.resource(Script).has_traffic:
        follow_networks(world)


def strand_agents(world: World, entity: Entity) -> None:
    if world.resource(Script).has_traffic:
        lose_unit(world, entity)


TRAFFIC = Feature(
    create=lambda world, _: world.set_resources(
        create_traffic(world.resource(Script), world.resource(Layers))
    ),
    systems=(MoveTraffic(),),
    records=RECORDS,
    hash_state=traffic_hash,
)

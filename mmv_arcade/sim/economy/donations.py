"""Donations fund the valley's community projects, one after another."""

from mmv_arcade.engine.world import World
from mmv_arcade.sim.rules import Project, Rules
from mmv_arcade.sim.treasury import donated


def funding(world: World) -> list[tuple[Project, int]]:
    """Each project, with the dollars that it has been given."""
    left, shares = donated(world), []
    for project in world.resource(Rules).projects:
        share = min(left, project.cost)
        shares.append((project, share))
        left -= share
    return shares

"""The names in content/window_names.py, which `level check` goes by, are the ones that the window has."""

from mmv_arcade.content import window_names
from mmv_arcade.engine.tiles import Tile
from mmv_arcade.runtime.live_game import SPEEDS
from mmv_arcade.sim.economy.donations import Donate
from mmv_arcade.sim.glassbox.agents import AgentTable
from mmv_arcade.sim.kinds import BuildingKind, Group
from mmv_arcade.ui.common import sound_player
from mmv_arcade.ui.game.hints import HintRequest
from mmv_arcade.ui.render.building_sprites import FALLBACK_LOOK, family
from mmv_arcade.ui.render.sprites import manifest
from mmv_arcade.ui.render.town.effects import STYLES
from tests.making import city, level, plant, road, unit

SCRIPT = """
map RawClay capacity 5
network Road cost 1
network Rail
agent Cart ticksPerTile 500
zone Homes
end
zone Shops
end
zone Farms
end
zone OldYards
end
unit BrickKiln
    cost 1
    power 1000
    bin Bricks capacity 9 start 1
    sink Kilns Bricks
    rules ship a b c d e f g h i j k l m n o p q r s t u v w x y z
end
unitRule ship
    options -sendTo Kilns -via Cart -using Road
    local Bricks in 1
    agent Bricks out 1
    failEvent alert noBricks
end
""" + "".join(f"unitRule {name}\nend\n" for name in "abcdefghijklmnopqrstuvwxyz")


def test_the_looks_are_those_that_the_window_draws():
    candidates = {name.rsplit("-", cuts)[0] for name in manifest() for cuts in range(3)}
    drawn = {
        look: family(BuildingKind("x", "X", Group.UNIT, (), look=look, tiered=False), 1)
        for look in candidates
    }
    assert window_names.looks() == {
        look: sprites for look, sprites in drawn.items() if sprites != FALLBACK_LOOK or look == FALLBACK_LOOK
    }


def test_the_sounds_effects_and_speeds_are_the_windows():
    assert set(window_names.sounds()) == sound_player._effects()
    assert set(window_names.EFFECTS) == {*STYLES, "sparkle"}
    assert window_names.SPEEDS == SPEEDS


def test_the_buttons_are_those_that_a_tour_of_the_game_screen_finds(player, monkeypatch):
    seen, known = set(), set()

    def visit(*targets):
        for target in (None, *targets):
            if isinstance(target, tuple):
                player.screen.state.jump_to(Tile(*target))
            elif target:
                player.click(target)
            player.read()
            seen.update(
                (hit.id, hit.name) for hit in player.screen.draw_list.hit_regions if hit.action and hit.name
            )
        player.screen.state.dismiss()

    def begin(*parts, **keys):
        player.window.play(level(" ".join(["." * 12] * 6), *parts, **keys))
        screen = player.screen
        known.update(window_names.buttons(screen.game.level.rules))
        player.wait(0.1)
        screen.show(None)  # an event's news
        player.wait(1)
        visit("Pause")
        return screen

    plants = plant("coal", 0), plant("coal", 2, coal=3), plant("coal", 11, 5, tier=3, coal=2)
    plants += plant("wind", 0, 5), "[[event]]\nbreak = [{ at = [0, 5] }]"
    screen = begin(*plants, city(10, 5), city(6), "[rules]\ntank_days = 6\nplant.peat.new = true")
    visit("Shop", "Power plants", "More", "Earlier", "Wind", "Tier 1", "Buy", "Cancel")
    visit("Shop", "Cities", "Technology", "Carbon capture", "Donate")
    visit("More kinds")
    visit("Graphs")
    visit((0, 0), "Fuel", "Auto-buy", "Back", "Scrap")
    visit((2, 0), "Fuel")
    visit((6, 0))
    player.buy("Wind", (4, 3))
    monkeypatch.setattr(HintRequest, "order", Donate(1))  # whatever the bot would say, and without the wait
    visit("Hint")

    screen = begin(
        unit("BrickKiln", 0), unit("BrickKiln", 5), road((0, 1), (5, 1)), plant("wind", 9), script=SCRIPT
    )
    visit("Road")
    visit("More tools", "Clear")
    visit("Shop", "Town", "Brick kiln")
    visit("Maps", "Raw clay")
    visit((0, 0), "Rules", "Land")
    visit((9, 0), "Inspect")
    screen.state.vehicle = int(screen.game.world.resource(AgentTable).agents["serial"][0])
    visit()
    assert sorted(seen - known) == [], "the window has buttons that `level check` would call unknown"
    assert not {id for id, _ in known - seen if not id.startswith("building.")}, "the tour never saw these"

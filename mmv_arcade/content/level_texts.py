"""The English texts of a level, a board or a pack that a player reads, for the catalogues."""

from collections.abc import Iterator

from mmv_arcade.content.packs.manifest import Pack
from mmv_arcade.sim.board.rules import Board
from mmv_arcade.sim.glassbox.script import Script, as_words
from mmv_arcade.sim.grid.components import Store
from mmv_arcade.sim.kinds import BuildingKind, Group
from mmv_arcade.sim.level import Level, with_answers
from mmv_arcade.sim.rules import Rules


def kind_title(kind: BuildingKind) -> str:
    """What a building of this kind is called. It is translated whole."""
    if (store := kind.get(Store)) and not store.inflow:
        return kind.name if kind.id == "battery" else f"{kind.name} store"
    return f"{kind.name} plant" if kind.group is Group.PLANT else as_words(kind.name)


def key_tip(description: str) -> str:
    """A key's description in the schema, as the editor shows it."""
    about = description.removeprefix("Grid: ").removeprefix("Town: ")
    return about[:1].upper() + about[1:]


def texts_of(owner: Level | Board | Pack) -> list[str]:
    if isinstance(owner, Pack):
        texts = [owner.name, owner.keys.description]
    else:
        texts = [owner.name, owner.description]
        texts += _of_board(owner) if isinstance(owner, Board) else _of_level(owner)
    return [text for text in dict.fromkeys(texts) if text]


def _of_board(board: Board) -> Iterator[str]:
    for stop in board.stops:
        yield from (stop.facility.name, stop.facility.why) if stop.facility else ()
    yield from (card.name for cards in board.cards.values() for card in cards)


def _of_level(level: Level) -> Iterator[str]:
    yield from (step.text for step in level.steps)
    for event in with_answers(level.events):
        yield from (event.message, event.label)
    yield from texts_of_rules(level.rules)


def texts_of_rules(rules: Rules) -> Iterator[str]:
    for kind in rules.kinds.values():
        yield from (kind.label.key, kind_title(kind), kind.about)
    for line in rules.lines.values():
        yield from (line.name, line.name.lower(), line.about)
    yield from (name for fuel in rules.fuel_prices for name in (as_words(fuel), fuel))
    yield from (name for key, tech in rules.techs.items() for name in (tech.name, as_words(key)))
    yield from (project.name for project in rules.projects)
    yield from (milestone.name for milestone in rules.milestones)
    yield from _of_script(rules.script)


def _of_script(script: Script) -> Iterator[str]:
    """Rules' own names are left out: only the inspector shows them, to a script's author."""
    bins = {name: spec for kind in script.kinds.values() for name, spec in kind.bins.items()}
    for declared in (script.globals, script.maps, script.networks, script.zones, script.agents, bins):
        for name, spec in declared.items():
            yield from (as_words(script.display_name(name)), getattr(spec, "about", ""))
    for rule in script.rules.values():
        cues = (*rule.success.cues, *rule.failure.cues)
        yield from (as_words(cue.name) for cue in cues if cue.kind == "alert")
        yield from (as_words(rule.ledger), rule.complaint.words if rule.complaint else "")

"""A world's state as lines of JSON, from what its features declare. Each line's `record` says what it holds.

A resource is one line. A component has a column for each field, in lines of a few thousand entities.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from itertools import groupby
from typing import Any

from pydantic import create_model

from mmv_arcade.engine.feature import Features, InvalidState
from mmv_arcade.engine.fields import SAVED, Count, fields_of, values_of
from mmv_arcade.engine.gc_pause import gc_paused
from mmv_arcade.engine.pausing import pause
from mmv_arcade.engine.world import Entity, World
from mmv_arcade.formats.diagnostics import BadFile, Diagnostic
from mmv_arcade.formats.json_lines import BadLine, checked
from mmv_arcade.formats.models import from_json, list_of, model_of
from mmv_arcade.formats.schema import Schema

Line = dict[str, Any]

ENTITIES_PER_LINE = 4096


def snapshot(world: World) -> Iterator[Line]:
    for feature in world.resource(Features):
        for name, record in feature.records.items():
            yield from ({"record": name, **vars(saved)} for saved in record.save(world))
        for name, kind in feature.resources.items():
            yield {"record": name, **values_of(world.resource(kind), *SAVED)}
        for name, kind in feature.components.items():
            yield from ({"record": name, **columns} for columns in _columns(world, kind))


@gc_paused()
def restore(world: World, file: str, lines: Iterable[tuple[int, Line]]) -> None:
    """Fill an empty world from a snapshot's lines, each with its number in the file. Raises BadFile."""
    loaders, number = _loaders(world), 0

    def tracked_lines() -> Iterator[Line]:
        nonlocal number
        for number, line in lines:  # noqa: B007
            yield line

    try:
        for name, group in groupby(tracked_lines(), lambda line: str(line.pop("record", None))):
            if name not in loaders:
                raise InvalidState("this line is no part of the level's state")
            loaders[name](group)
    except BadLine as bad:
        raise BadFile(Diagnostic(file, bad.cause, number)) from None
    except InvalidState as invalid:
        raise BadFile(Diagnostic(file, str(invalid), number)) from None
    world.take_events()  # those of the set-up, which the saved game had already reported
    world.clear_cache()


def _columns(world: World, kind: type) -> Iterator[Line]:
    fields = fields_of(kind, *SAVED)
    every: list[tuple[Entity, object]] = list(world.components(kind).items()) if fields else []
    for first in range(0, len(every), ENTITIES_PER_LINE):
        pause()
        entities, components = zip(*every[first : first + ENTITIES_PER_LINE], strict=True)
        yield {"entities": entities} | {key: [getattr(one, key) for one in components] for key in fields}


def _loaders(world: World) -> dict[str, Callable[[Iterator[Line]], None]]:
    loaders: dict[str, Callable[[Iterator[Line]], None]] = {}
    for feature in world.resource(Features):
        for name, record in feature.records.items():
            loaders[name] = partial(_load_records, world, record.kind, record.load)
        loaders |= {name: partial(_load_resource, world, kind) for name, kind in feature.resources.items()}
        loaders |= {name: partial(_load_components, world, kind) for name, kind in feature.components.items()}
    return loaders


def _load_records(
    world: World, kind: type, load: Callable[[World, Iterator[Any]], None], lines: Iterator[Line]
) -> None:
    load(world, (kind(**vars(checked(_model(kind), line))) for line in lines))


def _load_resource(world: World, kind: type, lines: Iterator[Line]) -> None:
    for line in lines:
        for key, value in checked(_model(kind), line):
            setattr(world.resource(kind), key, value)


def _load_components(world: World, kind: type, lines: Iterator[Line]) -> None:
    components: dict[Entity, object] = world.components(kind)
    for line in lines:
        columns = checked(_column_model(kind), line).given()
        entities = columns.pop("entities")
        if not components.keys() >= set(entities) or any(len(c) != len(entities) for c in columns.values()):
            raise InvalidState("these are not the buildings that have this component")
        for key, column in columns.items():
            for entity, value in zip(entities, column, strict=True):
                setattr(components[entity], key, value)


@cache
def _model(kind: Any) -> type[Schema]:
    return model_of(kind, fields_of(kind, *SAVED))


@cache
def _column_model(kind: Any) -> type[Schema]:
    """A column that is left out, as in a save from before its field was added, keeps the field's default."""
    columns: dict[str, Any] = {
        key: (list_of(from_json(hint)), []) for key, hint in fields_of(kind, *SAVED).items()
    }
    return create_model(kind.__name__, __base__=Schema, entities=(list[Count], ...), **columns)

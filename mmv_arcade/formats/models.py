"""Pydantic models made from the annotations of the simulation's own dataclasses."""

import dataclasses
from collections.abc import Callable, Iterable
from enum import Enum
from types import GenericAlias
from typing import Annotated, Any, get_args, get_origin

from pydantic import AfterValidator, Field, Strict, create_model

from mmv_arcade.engine.fields import bare_type, fields_of
from mmv_arcade.engine.orders import key_of
from mmv_arcade.engine.tiles import Tile
from mmv_arcade.formats.schema import Place, Schema, tile


def model_of(
    kind: Any, names: Iterable[str], adapt: Callable[[Any], Any] = lambda hint: hint, **more: Any
) -> type[Schema]:
    """A model of these fields of a dataclass, with their defaults. `more` are extra fields, put first."""
    hints, defaults = fields_of(kind), {field.name: field.default for field in dataclasses.fields(kind)}
    fields: dict[str, Any] = {name: (hint, ...) for name, hint in more.items()}
    for name in names:
        default = ... if defaults[name] is dataclasses.MISSING else defaults[name]
        fields[name] = adapt(from_json(hints[name])), Field(default, alias=key_of(name, hints[name]))
    return create_model(kind.__name__, __base__=Schema, **fields)


def list_of(hint: Any) -> Any:
    return GenericAlias(list, hint)


def from_json(hint: Any) -> Any:
    """The annotation that reads a value of this type from its JSON or TOML form."""
    kind = bare_type(hint)
    origin = get_origin(kind) or kind
    if kind is Tile:
        return Annotated[Place, AfterValidator(tile)]
    if isinstance(kind, type) and dataclasses.is_dataclass(kind):
        return Annotated[model_of(kind, fields_of(kind)), AfterValidator(lambda model: kind(**vars(model)))]
    if origin is list:
        plain = list_of(from_json(get_args(kind)[0]))
        return hint if plain == kind else Annotated[plain, None, *getattr(hint, "__metadata__", ())]
    if origin is tuple:
        return Annotated[list_of(from_json(get_args(kind)[0])), AfterValidator(tuple)]
    if isinstance(origin, type) and issubclass(origin, Enum):
        return Annotated[hint, Strict(False)]
    return hint

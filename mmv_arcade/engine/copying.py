"""Copying a component, for a fork or for a new building."""

import copy
import dataclasses
from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import Enum
from functools import cache
from itertools import chain
from operator import attrgetter
from types import NoneType, UnionType
from typing import Any, NamedTuple, TypeVar, Union, get_args, get_origin

from mmv_arcade.engine.fields import bare_type, fields_of
from mmv_arcade.engine.pausing import pause, pausing

T = TypeVar("T")


def copy_of(component: T) -> T:
    """A copy that shares nothing mutable. A tuple or a frozen dataclass is returned as it is."""
    kind: Any = component.__class__
    return copier(component) if (copier := copier_for(kind)) else component


@cache
def copier_for(kind: Any) -> Callable[[Any], Any] | None:
    """The function that copies a type, or None if it is immutable.

    A class can define `__copy__` to share what it never changes in place.
    """
    if _is_immutable(kind):
        return None
    if hasattr(kind, "__copy__"):
        return copy.copy
    if values := _arguments_of(kind):
        return lambda component: kind(*values(component))  # several times as fast as `copy`
    is_flat = dataclasses.is_dataclass(kind) and all(map(_is_immutable, fields_of(kind).values()))
    return copy.copy if is_flat else copy.deepcopy


class PackedColumn(NamedTuple):
    """A copy of all the components of one type. Plain ones stay a flat list of fields until needed."""

    kind: Any
    entities: list[Any]
    components: Sequence[Any] = ()
    fields: Sequence[Any] = ()

    @classmethod
    def of(cls, kind: Any, column: Mapping[Any, Any]) -> "PackedColumn":
        pause()
        if values := _arguments_of(kind):  # this leaves no new object for the garbage collector to scan
            return cls(kind, list(column), fields=list(chain.from_iterable(map(values, column.values()))))
        copier = copier_for(kind)
        return cls(kind, list(column), list(map(copier, column.values()) if copier else column.values()))

    def unpacked(self) -> dict[Any, Any]:
        """The components by entity. Call it once: those that are not plain are not copied again."""
        components: Iterable[Any] = self.components
        if self.fields:
            components = map(self.kind, *[iter(self.fields)] * (len(self.fields) // len(self.entities)))
        return dict(zip(self.entities, pausing(components), strict=True))


@cache
def _arguments_of(kind: Any) -> Callable[[Any], tuple[Any, ...]] | None:
    """What gets the arguments that rebuild a plain component: a mutable dataclass of immutable fields."""
    if _is_immutable(kind) or not dataclasses.is_dataclass(kind):
        return None
    fields = dataclasses.fields(kind)
    if len(fields) < 2 or hasattr(kind, "__copy__") or hasattr(kind, "__post_init__"):
        return None
    if any(f.kw_only or not f.init for f in fields) or not all(map(_is_immutable, fields_of(kind).values())):
        return None
    return attrgetter(*(field.name for field in fields))


def _is_immutable(hint: Any) -> bool:
    hint = bare_type(hint)
    if get_origin(hint) in (Union, UnionType):
        return all(map(_is_immutable, get_args(hint)))
    kind = getattr(hint, "__supertype__", None) or get_origin(hint) or hint
    frozen = getattr(getattr(kind, "__dataclass_params__", None), "frozen", False)
    return frozen or issubclass(kind, int | str | bytes | tuple | frozenset | Enum | NoneType)

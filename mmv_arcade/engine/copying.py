"""Copying a component, for a fork or for a new building."""

import copy
import dataclasses
from collections.abc import Callable
from enum import Enum
from functools import cache
from operator import attrgetter
from types import NoneType, UnionType
from typing import Any, TypeVar, Union, get_args, get_origin

from mmv_arcade.engine.fields import bare_type, fields_of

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
    if not dataclasses.is_dataclass(kind) or not all(map(_is_immutable, fields_of(kind).values())):
        return copy.deepcopy
    fields = dataclasses.fields(kind)
    if len(fields) < 2 or hasattr(kind, "__post_init__") or any(f.kw_only or not f.init for f in fields):
        return copy.copy
    values, make = attrgetter(*(field.name for field in fields)), kind  # several times as fast as `copy`
    return lambda component: make(*values(component))  # type: ignore[operator]


def _is_immutable(hint: Any) -> bool:
    hint = bare_type(hint)
    if get_origin(hint) in (Union, UnionType):
        return all(map(_is_immutable, get_args(hint)))
    kind = getattr(hint, "__supertype__", None) or get_origin(hint) or hint
    frozen = getattr(getattr(kind, "__dataclass_params__", None), "frozen", False)
    return frozen or issubclass(kind, int | str | bytes | tuple | frozenset | Enum | NoneType)

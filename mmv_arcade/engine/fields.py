"""Markers for the fields of components and orders: their role, and their bounds.

A component's field is saved and hashed unless it is marked otherwise.
"""

import dataclasses
from enum import Enum, auto
from functools import cache
from typing import Annotated, Any, TypeVar, get_type_hints

from annotated_types import Ge, Le

T = TypeVar("T")

LARGEST_NUMBER = 10**9  # that a level or an orders file may hold
LARGEST_AMOUNT = 2**62  # that a bin can hold
HIGHEST_TIER = 100


class Role(Enum):
    STATE = auto()
    UNHASHED = auto()
    SETTING = auto()
    DERIVED = auto()


Unhashed = Annotated[T, Role.UNHASHED]  # saved, but left out of the hash
Setting = Annotated[T, Role.SETTING]  # comes from the rules, so it is neither saved nor hashed
Derived = Annotated[T, Role.DERIVED]  # worked out again after loading

Amount = Annotated[int, Ge(0), Le(LARGEST_NUMBER)]
Count = Annotated[int, Ge(1), Le(LARGEST_NUMBER)]
Tier = Annotated[int, Ge(1), Le(HIGHEST_TIER)]
Parts = Annotated[int, Ge(0), Le(LARGEST_AMOUNT)]  # what a bin holds
SignedParts = Annotated[int, Ge(-LARGEST_AMOUNT), Le(LARGEST_AMOUNT)]
Total = Annotated[int, Ge(0), Le(10**40)]  # over all buildings, so no limit of a level's bounds it
SignedTotal = Annotated[int, Ge(-(10**40)), Le(10**40)]

SAVED = Role.STATE, Role.UNHASHED


def fields_of(kind: Any, *roles: Role) -> dict[str, Any]:
    """The annotations of a dataclass's fields that have one of these roles; with none given, of all."""
    return _fields_of(kind, roles)


@cache
def _fields_of(kind: Any, roles: tuple[Role, ...]) -> dict[str, Any]:
    hints = get_type_hints(kind, include_extras=True)
    own = {field.name: hints[field.name] for field in dataclasses.fields(kind)}
    return {name: hint for name, hint in own.items() if not roles or role_of(hint) in roles}


def values_of(component: object, *roles: Role) -> dict[str, Any]:
    return {name: getattr(component, name) for name in fields_of(component.__class__, *roles)}


def markers(hint: Any, kind: type[T]) -> list[T]:
    return [marker for marker in getattr(hint, "__metadata__", ()) if isinstance(marker, kind)]


def role_of(hint: Any) -> Role:
    return next(iter(markers(hint, Role)), Role.STATE)


def bare_type(hint: Any) -> Any:
    """The type without its markers."""
    return hint.__origin__ if hasattr(hint, "__metadata__") else hint

"""The base of the file schemas: strict tables, bounded numbers, and plain messages for pydantic's errors."""

import math
from collections.abc import Iterator
from typing import Annotated, Any, TypeGuard, get_args

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError
from pydantic.fields import FieldInfo
from pydantic_core import ErrorDetails

from mmv_arcade.engine.tiles import Tile
from mmv_arcade.formats import limits
from mmv_arcade.formats.diagnostics import nearest, quoted, unknown_key

KeyPath = tuple[str | int, ...]


class Schema(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", defer_build=True)

    def given(self, *apart_from: str) -> dict[str, Any]:
        """The keys that the file sets, with their values."""
        return {key: value for key, value in self if key in self.model_fields_set and key not in apart_from}


def required(description: str, key: str | None = None) -> Any:
    """A required field. `key` is its name in the file, if that is a Python keyword."""
    return Field(description=description, alias=key)


def optional(description: str, default: object = None) -> Any:
    """An optional field. A callable default is used as a factory."""
    if callable(default):
        return Field(description=description, default_factory=default)
    return Field(description=description, default=default)


def fold(name: Any) -> Any:
    """Normalise a name, so that letter case and outer spaces do not matter."""
    return name.strip().casefold() if isinstance(name, str) else name


def _two_numbers(value: Any) -> Any:
    if not isinstance(value, list) or len(value) != 2:
        raise ValueError("must be two whole numbers, as in [3, 0]")
    return value


def _non_blank(text: str) -> str:
    if not text.strip():
        raise ValueError("must not be empty")
    return text.strip()


Folded = BeforeValidator(fold)
Name = Annotated[str, Folded]
Number = Annotated[int, Field(ge=-limits.NUMBER, le=limits.NUMBER)]
Place = Annotated[list[Number], Field(min_length=2, max_length=2), BeforeValidator(_two_numbers)]
Filled = AfterValidator(_non_blank)

_EXPECTED = {
    "float_type": "a number",
    "int_type": "a whole number",
    "string_type": "text in quotes",
    "bool_type": "true or false",
    "list_type": "a list",
    "dict_type": "a table",
    "model_type": "a table",
}


def tile(place: list[int]) -> Tile:
    return Tile(*place)


def value_at(data: Any, path: KeyPath) -> Any:
    """The value at a key path, or None if there is none, whatever shape the data has."""
    for part in path:
        if isinstance(data, dict):
            data = data.get(part)
        elif isinstance(data, list) and isinstance(part, int) and part < len(data):
            data = data[part]
        else:
            return None
    return data


def format_key_path(path: KeyPath) -> str:
    """Format a key path for a message. List entries count from 1."""
    return "".join(f" #{part + 1}" if isinstance(part, int) else f".{part}" for part in path).lstrip(".")


def error_messages(model: type[Schema], error: ValidationError) -> Iterator[tuple[KeyPath, str]]:
    for details in error.errors():
        yield details["loc"], error_message(model, details)


def error_message(model: type[Schema], details: ErrorDetails) -> str:
    path, value, context = details["loc"], details["input"], details.get("ctx", {})
    key = format_key_path(path)
    match details["type"]:
        case "extra_forbidden":
            return unknown_key(str(path[-1]), keys_at(model, path[:-1]))
        case "missing":
            return f"{key} is missing"
        case "greater_than_equal" | "greater_than" | "less_than_equal" if _is_nan(value):
            return f"{key} must be a number, not nan"
        case "greater_than_equal":
            return f"{key} must be at least {_bound(context['ge'])}, not {_shown(value)}"
        case "greater_than":
            return f"{key} must be above {context['gt']:g}, not {_shown(value)}"
        case "less_than_equal":
            return f"{key} is above the limit of {_bound(context['le'])}"
        case "too_short" | "too_long" | "string_too_long":
            return f"{key} has the wrong length"
        case "literal_error":
            choices = context["expected"].replace("'", '"')
            meant = nearest(value, choices.split('"')[1::2]) if isinstance(value, str) else None
            hint = f'; did you mean "{meant}"?' if meant else ""
            return f"{key} must be {choices}, not {_shown(value)}{hint}"
        case "value_error":
            return f"{key} {context['error']}"
        case "list_type" if isinstance(value, dict) and len(path) == 1:
            return f"{key} must be a list; write [[{key}]], with two brackets, above each one"
        case kind if kind in _EXPECTED:
            return f"{key} must be {_EXPECTED[kind]}, not {_shown(value)}"
    return f"{key}: {details['msg']}"


def _is_nan(value: object) -> bool:
    return isinstance(value, float) and math.isnan(value)


def _bound(number: float) -> str:
    """A limit as a person would write it. pydantic gives those of a float field as floats."""
    return f"{number:,}".removesuffix(".0")


def _shown(value: object) -> str:
    match value:
        case bool():
            return str(value).lower()
        case str():
            return quoted(value)
        case None:
            return "null"
        case list():
            return "a list"
        case dict():
            return "a table"
        case int() if abs(value) > limits.NUMBER**2:
            return "a number that long"
    return str(value)


def keys_at(model: type[Schema], path: KeyPath) -> list[str]:
    """The keys of the table that a path leads to."""
    parts = iter(path)
    for part in parts:
        annotation: Any = _fields(model)[str(part)].annotation
        if getattr(annotation, "__origin__", None) in (list, dict):
            next(parts, None)  # the entry's index or name
        model = next(t for t in (annotation, *get_args(annotation)) if _is_table(t))
    return list(_fields(model))


def _fields(model: type[Schema]) -> dict[str, FieldInfo]:
    return {field.alias or key: field for key, field in model.model_fields.items()}


def _is_table(annotation: Any) -> TypeGuard[type[Schema]]:
    return isinstance(annotation, type) and not get_args(annotation) and issubclass(annotation, Schema)

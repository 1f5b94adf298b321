"""Error recovery for schema validation, so that one wrong key does not hide other errors.

A misspelt key is read as the one that was meant. A wrong value is left out or, if it is required, replaced by
a placeholder. Later errors about a placeholder are not reported.
"""

import copy
from collections.abc import Iterator
from typing import Any, Generic, TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from mmv_arcade.formats.diagnostics import MAX_SHOWN, suggested_key
from mmv_arcade.formats.schema import KeyPath, Schema, error_message, keys_at, value_at

T = TypeVar("T", bound=Schema)

MAX_TRIES = 40
LEFT_OUT = object()
NOWHERE = [-1, -1]  # off every map, so it collides with nothing
PLACEHOLDERS: tuple[object, ...] = (LEFT_OUT, 1, "?", NOWHERE, [], {})


class ErrorRecovery(Generic[T]):
    def __init__(self, model: type[T], data: dict[str, Any]) -> None:
        self.problems: list[tuple[KeyPath, str]] = []
        self.spellings: dict[KeyPath, str] = {}  # how the file spells each corrected key
        self.lost: dict[KeyPath, Iterator[object]] = {}  # each with the placeholders not yet tried
        self._model, self._data = model, data
        self.entries: T | None = None  # None if too much is wrong
        if self._errors():
            self._data = copy.deepcopy(data)
            self._read_misspelt_keys_as_meant()
            self._replace_wrong_values()

    def _errors(self) -> list[ErrorDetails]:
        try:
            self.entries = self._model.model_validate(self._data)
        except ValidationError as error:
            return error.errors()
        return []

    def _read_misspelt_keys_as_meant(self) -> None:
        while unknown_keys := [error for error in self._errors() if error["type"] == "extra_forbidden"]:
            for error in unknown_keys[: MAX_SHOWN + 1]:
                above, key = error["loc"][:-1], str(error["loc"][-1])
                self.problems.append((error["loc"], error_message(self._model, error)))
                table = value_at(self._data, above)
                value, meant = table.pop(key), suggested_key(key, keys_at(self._model, above))
                if meant and meant not in table:
                    table[meant], self.spellings[*above, meant] = value, key
            if len(self.problems) > MAX_SHOWN:
                return

    def _replace_wrong_values(self) -> None:
        errors = self._errors()
        # A corrected key may be a wrong guess, so errors in its value are not reported.
        self.problems += [
            (error["loc"], error_message(self._model, error))
            for error in errors[: MAX_SHOWN + 1]
            if error["loc"] not in self.spellings
        ]
        for _ in range(MAX_TRIES if errors and len(self.problems) <= MAX_SHOWN else 0):
            faults = {_key_of(error["loc"]): error for error in errors}
            for path in sorted(faults, key=len, reverse=True):
                if not self._try_placeholder(path, faults[path]):
                    return
            if not (errors := self._errors()):
                return

    def _try_placeholder(self, path: KeyPath, error: ErrorDetails) -> bool:
        """Try the next placeholder. When none is left, replace the parent table too."""
        if not path:
            return False
        if (table := value_at(self._data, path[:-1])) is None:  # its parent has been replaced already
            return True
        value = next(self.lost.setdefault(path, iter(PLACEHOLDERS)), None)
        if error["type"] == "literal_error" and error["loc"] == path and value is not LEFT_OUT:
            value = error["ctx"]["expected"].split("'")[1]
        if value is None or not isinstance(table, dict):
            return self._try_placeholder(_key_of(path[:-1]), error)
        if value is LEFT_OUT:
            table.pop(str(path[-1]), None)
        else:
            table[str(path[-1])] = copy.copy(value)
        return True


def _key_of(path: KeyPath) -> KeyPath:
    """The key to replace. A list is replaced whole, since removing one entry would renumber the rest."""
    return _key_of(path[:-1]) if path and isinstance(path[-1], int) else path

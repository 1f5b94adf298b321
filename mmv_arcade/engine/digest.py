"""The hash that shows whether two games are in the same state."""

import hashlib
import json
from collections.abc import Iterator

from mmv_arcade.engine.pausing import BATCH, pause

_encode = json.JSONEncoder(separators=(",", ":"), sort_keys=True).encode


def digest(state: object) -> str:
    """Hash lists, text and whole numbers, the same on every machine."""
    hashed = hashlib.sha256()
    for piece in _json_pieces(state):
        hashed.update(piece.encode("ascii"))
        pause()
    return hashed.hexdigest()


def _json_pieces(state: object) -> Iterator[str]:
    """The state as JSON. Where it is an object with long lists, those are cut into batches."""
    if _is_long(state):
        assert isinstance(state, list)
        for first in range(0, len(state), BATCH):
            yield ("," if first else "[") + _encode(state[first : first + BATCH])[1:-1]
        yield "]"
    elif isinstance(state, dict) and any(map(_is_long, state.values())):
        for place, key in enumerate(sorted(state)):
            yield f"{',' if place else '{'}{_encode(str(key))}:"
            yield from _json_pieces(state[key])
        yield "}"
    else:
        yield _encode(state)


def _is_long(value: object) -> bool:
    return isinstance(value, list) and len(value) > BATCH

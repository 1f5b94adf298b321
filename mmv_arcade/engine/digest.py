"""The hash that shows whether two games are in the same state."""

import hashlib
import json


def digest(state: object) -> str:
    """Hash lists, text and whole numbers, the same on every machine."""
    text = json.dumps(state, separators=(",", ":"), sort_keys=True)
    return hashlib.sha256(text.encode("ascii")).hexdigest()

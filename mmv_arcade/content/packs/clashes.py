"""Finding two packs whose `[rules]` cannot both apply."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import Any

from mmv_arcade.content.packs.manifest import Pack
from mmv_arcade.formats.diagnostics import BadFile, Diagnostic, quoted
from mmv_arcade.formats.schema import KeyPath, fold, format_key_path


def refuse_clashes(packs: Sequence[Pack]) -> None:
    """Raise BadFile if two packs add the same kind, or give one key different values."""
    settings = [dict(_settings(pack.keys.rules.model_dump(exclude_unset=True), ("rules",))) for pack in packs]
    for (one, own), (other, others) in combinations(zip(packs, settings, strict=True), 2):
        shared = sorted(own.keys() & others.keys(), key=lambda key: (key[-1] != "new", str(key)))
        for key in shared:
            if key[-1] == "new" and own[key] and others[key]:
                what = f"both add the {key[1]} {quoted(str(key[2]))}"
            elif key[-1] != "new" and (own[key] != others[key] or key[-1] == "look"):
                what = f"both set {format_key_path(key)}"
            else:
                continue
            cause = f"the packs {one.title} and {other.title} clash: {what}"
            raise BadFile(Diagnostic(other.name_of_file, cause, *other.file().place(key)))


def _settings(table: Mapping[str, Any], path: KeyPath) -> Iterator[tuple[KeyPath, object]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _settings(value, (*path, fold(key)))
        else:
            yield (*path, key), value

"""Reading a stored climate: one that the game ships, or one that a save embeds."""

import json
from functools import cache

import numpy as np

from mmv_arcade.formats.diagnostics import BadFile, Diagnostic, TooNew, unknown
from mmv_arcade.formats.limits import MEGABYTE
from mmv_arcade.formats.paths import RESOURCES
from mmv_arcade.formats.text import read_limited
from mmv_arcade.sim.weather.climate import FORMAT, HOURS, SERIES, Climate

__all__ = ["CLIMATES", "Climate", "climate_from_bytes", "climate_ids", "load_climate"]

CLIMATES = RESOURCES / "climates"
_HEADER_BYTES = 16_384
_HEADER_TYPES = {"format": int, "name": str, "credit": str, "latitude": float}
_SERIES_BYTES = HOURS * sum(np.dtype(dtype).itemsize for dtype, _, _ in SERIES.values())


def climate_ids() -> list[str]:
    """The shipped climates, in alphabetical order."""
    return sorted(path.stem for path in CLIMATES.glob("*.climate"))


@cache
def load_climate(climate_id: str) -> Climate:
    """A shipped climate."""
    if climate_id not in climate_ids():
        raise BadFile(Diagnostic(str(CLIMATES), unknown("climate", climate_id, climate_ids())))
    path = CLIMATES / f"{climate_id}.climate"
    return climate_from_bytes(read_limited(path, MEGABYTE), str(path))


def climate_from_bytes(data: bytes, name_of_file: str) -> Climate:
    """The climate that `Climate.to_bytes` wrote."""

    def damaged(cause: str) -> BadFile:
        return BadFile(Diagnostic(name_of_file, f"the climate is damaged: {cause}"))

    line = data[:_HEADER_BYTES].partition(b"\n")[0]
    try:
        header = json.loads(line)
    except (ValueError, RecursionError):
        header = None
    if not isinstance(header, dict):
        raise damaged("its first line is not a JSON object")
    if type(header.get("format")) is int and header["format"] > FORMAT:
        raise TooNew(Diagnostic(name_of_file, "a later version of the game wrote this climate"))
    if {key: type(value) for key, value in header.items()} != _HEADER_TYPES or header["format"] != FORMAT:
        raise damaged(f"its first line must give format {FORMAT}, a name, a credit and a latitude")

    offset = len(line) + 1
    if len(data) - offset != _SERIES_BYTES:
        raise damaged(f"its hours take {max(len(data) - offset, 0):,} bytes, not {_SERIES_BYTES:,}")
    series = {}
    for key, (dtype, _, _) in SERIES.items():
        series[key] = np.frombuffer(data, dtype, HOURS, offset)
        offset += series[key].nbytes
    try:
        return Climate(header["name"], header["credit"], header["latitude"], **series)
    except ValueError as error:
        raise damaged(str(error)) from None

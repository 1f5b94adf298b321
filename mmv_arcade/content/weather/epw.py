"""Reading an EnergyPlus weather (EPW) file."""

import csv
import io
import math
import re
from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mmv_arcade.content.weather.observations import Observations, climate_of
from mmv_arcade.content.weather.renewable_output import Floats, Location, sun_cosine
from mmv_arcade.formats.diagnostics import BadFile, Diagnostic, printable, quoted
from mmv_arcade.formats.limits import MEGABYTE, NAME
from mmv_arcade.formats.text import decode_text, read_limited
from mmv_arcade.sim.weather.climate import HOURS, Climate

EPW_BYTES = 8 * MEGABYTE
LONGEST_GAP = 72  # hours
_LONGEST_STRAIGHT_GAP = 3  # a straight line across a longer one would flatten the daily cycle
_MOST_HEADER_LINES = 20  # the format has eight
_FIELDS = 35


class _Column(NamedTuple):
    field: int  # counted from 1, as in the format's data dictionary
    name: str
    least: float
    most: float
    missing: float = math.inf  # this value or a higher one marks a missing observation


_LATITUDE = _Column(7, "latitude", -90, 90)
_LONGITUDE = _Column(8, "longitude", -180, 180)
_TIME_ZONE = _Column(9, "time zone", -12, 14)

_DATE = (_Column(2, "month", 1, 12), _Column(3, "day", 1, 31), _Column(4, "hour", 1, 24))
_TEMPERATURE = _Column(7, "dry bulb temperature", -90, 70, 99.9)
_HUMIDITY = _Column(9, "relative humidity", 0, 110, 999)
# An instrument's offset can make radiation slightly negative at night.
_DIRECT = _Column(15, "direct normal radiation", -20, 1500, 9999)
_DIFFUSE = _Column(16, "diffuse horizontal radiation", -20, 1500, 9999)
_WIND_SPEED = _Column(22, "wind speed", 0, 90, 99)
_TOTAL_CLOUD = _Column(23, "total sky cover", 0, 10, 99)
_OPAQUE_CLOUD = _Column(24, "opaque sky cover", 0, 10, 99)
_OBSERVED = _Column(27, "present weather observation", 0, 9, 9)
_CODES_FIELD = 28
_DEPTH = _Column(34, "liquid precipitation depth", 0, 999, 999)
_DEPTH_HOURS = _Column(35, "liquid precipitation quantity", 0, 99, 99)
_NEGATIVE_MARKS = (-9, -99, -999, -9900, -9999)  # not in the format, but converters leave them in


class _Row(NamedTuple):
    file: str
    line: int
    fields: list[str]

    def refusal(self, cause: str) -> BadFile:
        return BadFile(Diagnostic(self.file, cause, self.line))

    def text(self, field: int) -> str:
        return self.fields[field - 1].strip() if field <= len(self.fields) else ""

    def number(self, column: _Column) -> float:
        """The field's value, or NaN for a missing observation."""
        text = self.text(column.field)
        may_be_missing = column.missing < math.inf
        try:
            # A comma inside a field is a spreadsheet's decimal mark.
            value = float(text.replace(",", ".").replace("−", "-") or "nan")
        except ValueError:
            pass
        else:
            if column.least <= value <= column.most and value < column.missing:
                return value
            if may_be_missing and (math.isnan(value) or value >= column.missing or value in _NEGATIVE_MARKS):
                return math.nan
        raise self.refusal(
            f"the {column.name} (field {column.field}) is {quoted(text)}; "
            f"it must be a number from {column.least} to {column.most}"
        )


def read_epw(path: Path) -> Climate:
    """The climate of an EPW file."""
    return climate_of(*parse_epw(read_limited(path, EPW_BYTES), str(path)))


def parse_epw(data: bytes, name_of_file: str) -> tuple[str, str, Observations]:
    """The place, the credit and the observations in an EPW file."""
    rows = _rows(data, name_of_file)
    location = next(rows, _Row(name_of_file, 1, []))
    if location.text(1).upper() != "LOCATION":
        raise location.refusal(
            "this is not an EnergyPlus weather file, whose first line begins with LOCATION"
        )
    site = _site(location)
    hours = _hours(location, rows)

    daylight = sun_cosine(site) > 0
    year = Observations(
        site,
        temperature=_filled(hours, _TEMPERATURE, _values(hours, _TEMPERATURE)),
        humidity=_filled(hours, _HUMIDITY, _values(hours, _HUMIDITY)),
        direct=_radiation(hours, _DIRECT, daylight),
        diffuse=_radiation(hours, _DIFFUSE, daylight),
        wind_speed=_filled(hours, _WIND_SPEED, _values(hours, _WIND_SPEED)),
        total_cloud=_sky_cover(hours, _TOTAL_CLOUD),
        opaque_cloud=_sky_cover(hours, _OPAQUE_CLOUD),
        depth=np.where(_values(hours, _DEPTH_HOURS) > 1, np.nan, _values(hours, _DEPTH)),
        codes=[_code(row) for row in hours],
    )
    source = _joined(location, 5, 6)
    credit = f"EnergyPlus weather file: {source}" if source else "EnergyPlus weather file"
    return _joined(location, 2, 3, 4) or "Unnamed place", credit, year


def _rows(data: bytes, name: str) -> Iterator[_Row]:
    """The lines that are not blank, split into fields."""
    try:
        text = decode_text(name, data)
    except BadFile:
        if b"\0" in data:
            raise
        text = data.decode("latin-1")  # the format names no encoding, and published files use both
    separator = re.search(r"LOCATION\"? *([,;\t])", text[:1000], re.IGNORECASE)
    delimiter = separator[1] if separator else ","
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        if not (line := line.rstrip(f"{delimiter} \n\x1a")):
            continue
        try:
            # One line at a time, so that an unclosed quote in a comment cannot swallow the data.
            fields = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
        except csv.Error:
            raise BadFile(Diagnostic(name, "this line is too long for a weather file", number)) from None
        while fields and not fields[-1].strip():
            fields.pop()
        if fields:
            yield _Row(name, number, fields)


def _joined(row: _Row, *fields: int) -> str:
    parts = (printable(row.text(field)[:NAME]) for field in fields)
    return ", ".join(part for part in parts if part not in ("", "-"))[:NAME]


def _site(location: _Row) -> Location:
    site = Location(*(location.number(column) for column in (_LATITUDE, _LONGITUDE, _TIME_ZONE)))
    # No time zone is this far from the sun, so a sign is wrong or the fields have shifted.
    if abs((site.longitude / 15 - site.time_zone + 12) % 24 - 12) > 4:
        raise location.refusal(
            f"the time zone {site.time_zone:g} does not fit the longitude {site.longitude:g}; "
            "both are negative west of Greenwich"
        )
    return site


def _hours(location: _Row, rows: Iterator[_Row]) -> list[_Row]:
    """One row for each hour of the year, in order and without 29 February."""
    days = (date(2001, 1, 1) + timedelta(day) for day in range(HOURS // 24))
    calendar = [(day.month, day.day, hour) for day in days for hour in range(1, 25)]
    hours: list[_Row] = []
    row, leap_hours = location, 0
    for count, row in enumerate(rows):
        if not hours and count < _MOST_HEADER_LINES and not row.text(1)[:1].isdigit():
            if row.text(1).upper() == "DATA PERIODS" and row.text(3) in map(str, range(2, 61)):
                raise row.refusal(f"the file has {row.text(3)} records an hour; the game needs one an hour")
            continue
        if len(hours) == HOURS:
            raise row.refusal("the file goes on after 31 December; it must hold one year")
        if not _WIND_SPEED.field <= len(row.fields) <= _FIELDS:
            raise row.refusal(
                f"an hour has {_WIND_SPEED.field} to {_FIELDS} fields, but this line has {len(row.fields)}"
            )
        found, due = tuple(row.number(column) for column in _DATE), calendar[len(hours)]
        if due == (3, 1, 1) and found == (2, 29, leap_hours + 1):
            leap_hours += 1
        elif found == due:
            hours.append(row)
        else:
            when = "month {:g}, day {:g}, hour {:g}"
            raise row.refusal(
                f"this line is for {when.format(*found)}, but {when.format(*due)} comes next; "
                "every hour of the year must be there once, in order"
            )
    if len(hours) < HOURS:
        raise row.refusal(f"the file ends after {len(hours):,} hours; a year has {HOURS:,}")
    return hours


def _values(hours: list[_Row], column: _Column) -> Floats:
    texts = [row.text(column.field) for row in hours]
    numbers: dict[str, float] = {}  # few values differ, so each is parsed once
    for text, row in zip(texts, hours, strict=True):
        if text not in numbers:
            numbers[text] = row.number(column)
    return np.array([numbers[text] for text in texts])


def _radiation(hours: list[_Row], column: _Column, daylight: NDArray[np.bool_]) -> Floats:
    values = _values(hours, column)
    missing, known_by_day = np.isnan(values), np.flatnonzero(daylight & ~np.isnan(values))
    # Some files leave every night blank. Such a night is no gap, unless the daylight before it is blank too.
    daylight_so_far = np.cumsum(daylight)
    values[missing & ~daylight & np.isin(daylight_so_far, [0, *daylight_so_far[known_by_day]])] = 0
    return np.where(missing & ~daylight, 0, np.maximum(_filled(hours, column, values), 0))


def _filled(hours: list[_Row], column: _Column, values: Floats) -> Floats:
    """The values with their gaps filled by interpolation."""
    missing = np.isnan(values)
    gaps = np.flatnonzero(np.diff(missing, prepend=False, append=False)).reshape(-1, 2)
    what = f"the {column.name} (field {column.field})"
    if missing.mean() > 0.5:
        raise hours[gaps[0, 0]].refusal(f"{what} is missing in most of the year, first on this line")
    for start, end in gaps:
        if end - start > LONGEST_GAP:
            raise hours[start].refusal(
                f"{what} is missing for {end - start:,} hours from this line; "
                f"gaps of up to {LONGEST_GAP} hours are filled"
            )
    filled = _interpolated(values)
    by_day = np.column_stack([_interpolated(values[hour::24]) for hour in range(24)]).ravel()
    for start, end in gaps:
        if end - start > _LONGEST_STRAIGHT_GAP and not np.isnan(by_day[start:end]).any():
            filled[start:end] = by_day[start:end]
    return filled


def _interpolated(values: Floats) -> Floats:
    known = np.flatnonzero(~np.isnan(values))
    return np.interp(np.arange(values.size), known, values[known]) if known.size else values


def _sky_cover(hours: list[_Row], column: _Column) -> Floats | None:
    """None if too little was recorded. Files made from satellite data have no sky cover at all."""
    values = _values(hours, column)
    try:
        return _filled(hours, column, values)
    except BadFile:
        return None


def _code(row: _Row) -> str:
    """The present weather code. A spreadsheet takes it for a number, and may have rewritten it as one."""
    if row.number(_OBSERVED) != 0:
        return ""
    text = row.text(_CODES_FIELD)
    if exponent := re.fullmatch(r"([0-9])[.,]([0-9]+)[Ee]\+?0?([0-8])", text):
        digits = (exponent[1] + exponent[2]).rstrip("0")
        if len(digits) == int(exponent[3]) + 1:  # no digit was rounded away
            text = digits
    digits = re.sub(r"[.,]00?$|[.,'\s]", "", text)
    if not re.fullmatch(r"-?[0-9]{0,9}", digits):
        raise row.refusal(
            f"the present weather code (field {_CODES_FIELD}) is {quoted(text)}; it must be nine digits"
        )
    # A short number, such as 0 or -9900, is a placeholder and not a code that lost its leading zeros.
    return digits.zfill(9) if len(digits) >= 5 and digits.isdigit() else ""

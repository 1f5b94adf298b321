"""Weather files: EPW text generated here, the stored form of a climate, and the shipped climates."""

import json
from dataclasses import replace
from datetime import date, timedelta
from functools import cache

import numpy as np
import pytest

from mmv_arcade.content.weather.climates import CLIMATES, climate_from_bytes, climate_ids, load_climate
from mmv_arcade.content.weather.epw import read_epw
from mmv_arcade.content.weather.renewable_output import Location, solar_output, sun_cosine, wind_output
from mmv_arcade.formats.diagnostics import BadFile, TooNew

HEADER = [
    "LOCATION,São Tomé,-,XYZ,Test data,012345,40.5,-75.0,-5.0,10.0",
    "DESIGN CONDITIONS,0",
    "TYPICAL/EXTREME PERIODS,0",
    "GROUND TEMPERATURES,0",
    "HOLIDAYS/DAYLIGHT SAVINGS,No,0,0,0",
    'COMMENTS 1,"A quote that is never closed, and 20°',
    "COMMENTS 2,",
    "DATA PERIODS,1,1,Data,Sunday, 1/ 1,12/31",
]
# Fields, counted from 1.
MINUTE, TEMPERATURE, HUMIDITY, DIRECT, DIFFUSE, WIND, CLOUD, OPAQUE = 5, 7, 9, 15, 16, 22, 23, 24
OBSERVED, CODES, DEPTH, DEPTH_HOURS = 27, 28, 34, 35
YEAR = range(8760)
HOUR = np.arange(8760) % 24


@cache
def plain_rows(year):
    """Every day alike: 0.5 degrees warmer each hour, sun from 09:00 to 15:00, and damp overcast at 22:00."""
    rows = []
    for day in range(365 + (year % 4 == 0)):
        when = date(year, 1, 1) + timedelta(day)
        for hour in range(24):
            lit, damp, cloud = 9 <= hour < 15, 95 if hour == 22 else 50, hour % 12 % 11
            rows.append(
                f"{year},{when.month},{when.day},{hour + 1},0,?9?9,{hour / 2 - 3},0,{damp},101300,0,0,300,"
                f"{500 * lit},{700 * lit},{100 * lit},0,0,0,0,180,{hour / 2},{cloud},{cloud},"
                "20,77777,9,999999999,0,0,0,88,999,999,99"
            )
    return rows


def epw(*changes, year=2001):
    """The text of a file. A change is (hours, field, value)."""
    rows = list(plain_rows(year))
    for hours, field, value in changes:
        for hour in hours:
            fields = rows[hour].split(",")
            fields[field - 1] = str(value)
            rows[hour] = ",".join(fields)
    return "\n".join([*HEADER, *rows, ""])


def each_line(change, first=0):
    lines = epw().splitlines()
    return "\n".join([*lines[:first], *map(change, lines[first:])])


def without_lines(start, end):
    lines = epw().splitlines()
    return "\n".join(lines[: start - 1] + lines[end:])


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("weather") / "home.epw"

    def read(content):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_epw(path)

    return read


@pytest.fixture(scope="module")
def plain(read):
    return read(epw())


def test_a_plain_file_gives_its_values(plain):
    assert (plain.name, plain.latitude) == ("São Tomé, XYZ", 40.5)
    assert plain.credit == "EnergyPlus weather file: Test data, 012345"
    assert np.array_equal(plain.temperature, HOUR * 5 - 30)
    assert np.array_equal(plain.cloud, HOUR % 12 % 11)
    assert np.array_equal(plain.sun > 0, (HOUR >= 9) & (HOUR < 15))
    assert np.array_equal(plain.rain, 2 * (HOUR == 22))  # 10.2 hPa of vapour at 11 m/s is moderate
    # 5 m/s is 6.95 at the hub, where the curve gives 892 of 3,000 kW.
    assert list(plain.wind[[0, 4, 10, 23]]) == [0, 0, 297, 1000]


SAME = {
    "Latin-1": lambda: epw().encode("latin-1"),
    "UTF-8 mark": lambda: epw().encode("utf-8-sig"),
    "UTF-16 with tabs": lambda: epw().replace(",", "\t").encode("utf-16"),
    "CRLF and blank last lines": lambda: (epw() + "\n \n,,,\n").replace("\n", "\r\n"),
    "minute 60": lambda: epw((YEAR, MINUTE, 60)),
    "leap day": lambda: epw((range(59 * 24, 60 * 24), TEMPERATURE, 40), year=2004),
    "fewer columns": lambda: each_line(lambda line: ",".join(line.split(",")[:OPAQUE]), first=8),
    "padded": lambda: each_line(lambda line: line + "," * 30),
    "quoted": lambda: each_line(lambda line: '"' + line.replace('"', '""').replace(",", '","') + '"'),
    "semicolons and decimal commas": lambda: epw().replace(",", ";").replace(".", ","),
    "zeros for unknown rain": lambda: epw((YEAR, DEPTH, 0), (YEAR, DEPTH_HOURS, 0), (YEAR, OBSERVED, 0)),
    "six-hour rain totals": lambda: epw((YEAR, DEPTH, 3), (YEAR, DEPTH_HOURS, 6)),
    "blank nights": lambda: epw(([h for h in YEAR if not 4 <= h % 24 < 20], DIRECT, 9999)),
    "gaps": lambda: epw(
        ([2, 3], TEMPERATURE, 99.9),
        ([30], TEMPERATURE, ""),
        (range(100, 160), TEMPERATURE, -9900),
        ([5], WIND, 999),
        ([22 + 24, *range(200, 248)], DIRECT, 9999),
        ([11], DIFFUSE, 9999),
        ([6], HUMIDITY, 999),
        ([7], CLOUD, 99),
    ),
}


@pytest.mark.parametrize("variant", SAME)
def test_a_variant_reads_as_the_plain_file(read, plain, variant):
    assert read(SAME[variant]()).to_bytes() == plain.to_bytes()


def test_hourly_depths_give_the_rain(read):
    wet = [(range(10), DEPTH, 0.3), ([10], DEPTH, 2.5), ([11], DEPTH, 5), ([12], DEPTH, 12)]
    rain = read(epw((YEAR, DEPTH, 0), (YEAR, DEPTH_HOURS, 1), *wet)).rain
    assert list(rain[9:14]) == [1, 1, 2, 3, 0]
    assert not rain[13:].any()


def test_present_weather_codes_give_the_rain(read):
    # Light rain, heavy rain, moderate snow, fog, and a thunderstorm whose leading zero was dropped.
    codes = ["909999999"] * 8 + ["9.09999999E+08", "909.999.999"]
    codes += ["929999999", "999199999.0", "999999099", "49999999"]
    rain = read(epw((range(14), OBSERVED, 0), *(([h], CODES, code) for h, code in enumerate(codes)))).rain
    assert list(rain[7:14]) == [1, 1, 1, 3, 2, 0, 2]
    assert not rain[14:].any()


def test_a_report_every_third_hour_stands_for_three(read):
    reports = range(1, 60, 3)
    rain = read(epw((reports, OBSERVED, 0), (reports, CODES, "909999999"))).rain
    assert list(np.flatnonzero(rain)) == list(range(60))


def test_without_sky_cover_the_radiation_gives_the_cloud(read):
    cloud = read(epw((YEAR, CLOUD, 99), (YEAR, OPAQUE, 99), (range(4800, 4824), DIRECT, 0))).cloud
    assert (cloud[4788], cloud[4812]) == (0, 10)


BAD = {
    "empty": (lambda: "", 1, "not an EnergyPlus weather file"),
    "other text": (lambda: "date,temperature\n", 1, "not an EnergyPlus weather file"),
    "archive": (lambda: b"PK\x03\x04\0\0\xff", None, "ZIP archive"),
    "too large": (lambda: b"x" * (8 * 2**20 + 1), None, "limit of 8 MB"),
    "long line": (lambda: HEADER[0] + "\n" + "x" * 200_000, 2, "too long"),
    "latitude": (lambda: epw().replace("40.5", "nan", 1), 1, 'latitude (field 7) is "nan"'),
    "time zone": (lambda: epw().replace("-75.0", "75.0", 1), 1, "does not fit the longitude"),
    "quarter hours": (lambda: epw().replace("PERIODS,1,1", "PERIODS,1,4"), 8, "4 records an hour"),
    "header only": (lambda: "\n".join(HEADER), 8, "ends after 0 hours"),
    "short": (lambda: without_lines(109, 9000), 108, "ends after 100 hours"),
    "cut in a line": (lambda: epw()[:-80], 8768, "22 to 35 fields"),
    "two years": (lambda: epw() + plain_rows(2001)[0], 8769, "after 31 December"),
    "lost hour": (lambda: without_lines(12, 12), 12, "month 1, day 1, hour 4 comes next"),
    "decimal comma": (lambda: epw(([1], TEMPERATURE, "2,5")), 10, "this line has 36"),
    "word": (lambda: epw(([2], WIND, "calm")), 11, 'wind speed (field 22) is "calm"'),
    "rounded code": (lambda: epw(([2], OBSERVED, 0), ([2], CODES, "9.10E+08")), 11, "must be nine digits"),
    "Fahrenheit": (lambda: epw(([2], TEMPERATURE, 85)), 11, "from -90 to 70"),
    "long gap": (lambda: epw((range(10, 83), WIND, 999)), 19, "missing for 73 hours"),
    "long gap in the sun": (lambda: epw((range(36, 200), DIRECT, 9999)), 45, "missing for 164 hours"),
    "no wind": (lambda: epw((range(3, 8760), WIND, 999)), 12, "missing in most of the year"),
    "no sun": (lambda: epw((YEAR, DIRECT, 9999)), 16, "missing in most of the year"),
}


@pytest.mark.parametrize("case", BAD)
def test_a_bad_file_is_refused_with_its_line_and_cause(read, case):
    content, line, cause = BAD[case]
    with pytest.raises(BadFile) as refusal:
        read(content())
    [mistake] = refusal.value.diagnostics
    assert mistake.file.endswith("home.epw")
    assert mistake.line == line
    assert cause in mistake.cause


def test_a_turbine_starts_levels_off_and_cuts_out():
    assert list(wind_output(np.array([2.1, 10, 17.9, 18.1]))) == [0, 1, 1, 0]


def test_the_sun_is_highest_at_noon_in_each_hemispheres_summer():
    for latitude, solstice in ((45, 171), (-45, 355)):
        height = sun_cosine(Location(latitude, 7.5, 0))  # solar noon is near 11:30
        day, hour = divmod(height.argmax(), 24)
        assert abs(day - solstice) <= 2
        assert hour == 11
        assert np.degrees(np.arccos(height.max())) == pytest.approx(45 - 23.44, abs=0.1)


def test_panels_face_the_equator_and_lose_power_in_the_heat():
    def mean(latitude, temperature):
        site, ones = Location(latitude, 0, 0), np.ones(8760)
        return solar_output(site, 800.0 * (sun_cosine(site) > 0), 0 * ones, temperature * ones, ones).mean()

    assert mean(-35, 10) == pytest.approx(mean(35, 10), rel=0.02)
    assert mean(35, 37) == pytest.approx(0.9 * mean(35, 10), rel=0.01)


def test_a_climate_comes_back_from_its_bytes(plain):
    data = plain.to_bytes()
    again = climate_from_bytes(data, "save")
    assert (again.name, again.credit, again.latitude) == (plain.name, plain.credit, plain.latitude)
    for key in ("sun", "wind", "temperature", "cloud", "rain"):
        assert np.array_equal(getattr(again, key), getattr(plain, key))
        assert not getattr(again, key).flags.writeable
    assert data.partition(b"\n")[2][4 * 8760 :][:4] == b"\xe2\xff\xe7\xff"  # -30 and -25, little-endian


def with_header(data, **changes):
    line, _, series = data.partition(b"\n")
    return json.dumps(json.loads(line) | changes).encode() + b"\n" + series


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: b"", "not a JSON object"),
        (lambda data: b"[" * 10_000, "not a JSON object"),
        (lambda data: b"\xff" + data, "not a JSON object"),
        (lambda data: data[:-1], "70,079 bytes, not 70,080"),
        (lambda data: data + b"\0", "70,081 bytes, not 70,080"),
        (lambda data: data[:-1] + b"\4", "rain is 4 in hour 8759"),
        (lambda data: with_header(data, name=None), "a name"),
        (lambda data: with_header(data, latitude=float("nan")), "latitude must be"),
    ],
)
def test_damaged_bytes_are_refused(plain, damage, cause):
    with pytest.raises(BadFile, match=f"^save: .*{cause}"):
        climate_from_bytes(damage(plain.to_bytes()), "save")


def test_a_later_format_is_too_new(plain):
    with pytest.raises(TooNew):
        climate_from_bytes(with_header(plain.to_bytes(), format=2), "save")


def test_a_climate_must_have_a_whole_year(plain):
    with pytest.raises(ValueError, match="sun must have 8,760 hours, not 24"):
        replace(plain, sun=plain.sun[:24])


# Sun and wind in percent, and the longest run of hours with wind below 10%.
FIGURES = {
    "aurora": (18.5, 21.4, 51),
    "chicago": (14.7, 31.7, 35),
    "miami": (17.0, 29.1, 45),
    "port-angeles": (13.3, 7.7, 180),
    "sand-point": (9.9, 39.5, 96),
    "tucson": (19.7, 14.5, 68),
}


@pytest.mark.parametrize("climate_id", FIGURES)
def test_a_shipped_climate_holds_its_figures(climate_id):
    climate = load_climate(climate_id)
    edges = np.flatnonzero(np.diff(climate.wind < 100, prepend=False, append=False))
    measured = climate.sun.mean() / 10, climate.wind.mean() / 10, max(edges[1::2] - edges[::2])
    assert measured == pytest.approx(FIGURES[climate_id], rel=0.03)
    assert climate.sun.reshape(-1, 24).mean(axis=0).argmax() in range(11, 15)  # Sand Point's noon is 13:42
    assert climate.to_bytes() == (CLIMATES / f"{climate_id}.climate").read_bytes()
    assert "NREL" in climate.credit
    assert f"`{climate_id}`" in (CLIMATES / "CREDITS.md").read_text(encoding="utf-8")


def test_the_desert_is_driest_and_the_aleutians_wettest():
    wet = {climate_id: (load_climate(climate_id).rain > 0).mean() for climate_id in FIGURES}
    assert 0.005 < wet["tucson"] == min(wet.values()) < 0.03
    assert 0.1 < wet["sand-point"] == max(wet.values()) < 0.25


def test_climates_are_listed_and_cached_and_a_slip_gets_a_hint():
    assert climate_ids() == list(FIGURES)
    assert load_climate("miami") is load_climate("miami")
    with pytest.raises(BadFile, match='did you mean "chicago"'):
        load_climate("Chicgo")

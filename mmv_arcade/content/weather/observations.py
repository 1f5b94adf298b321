"""A weather station's year of observations, and the climate that the game makes of it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from mmv_arcade.content.weather.renewable_output import (
    Floats,
    Location,
    solar_output,
    sun_cosine,
    wind_output,
)
from mmv_arcade.sim.weather.climate import HOURS, Climate

Integers = NDArray[np.int64]

# The intensity that each digit 0 to 9 stands for, at each place of a present weather code.
# Drizzle and ice crystals bring little water, so they count as light.
_CODE_INTENSITIES = {
    1: "1231231230",  # rain, showers, freezing rain
    2: "1201111110",  # rain squalls, drizzle
    3: "1231231110",  # snow, snow pellets, ice crystals
    4: "1231231100",  # snow showers, squalls and grains
    5: "1230200000",  # sleet, hail
    8: "1230000000",  # ice pellets
}
_DEPTH_STEPS = (0, 2.5, 7.6)  # mm an hour above which it is light, moderate and heavy, as in the codes
_FLUX_STEPS = (90, 150)  # vapour pressure (hPa) times wind speed (m/s): moderate and heavy
_LEAST_WET_HOURS = 10  # a record with fewer was probably not kept: many files hold zeros for "unknown"


@dataclass(frozen=True, eq=False)
class Observations:
    """8,760 hours in the units of an EPW file. Only `depth` and `codes` may have gaps."""

    site: Location
    temperature: Floats  # degrees C
    humidity: Floats  # percent
    direct: Floats  # W/m2, normal to the beam
    diffuse: Floats  # W/m2, on level ground
    wind_speed: Floats  # m/s at 10 m
    total_cloud: Floats | None  # tenths; None if not recorded
    opaque_cloud: Floats | None
    depth: Floats  # mm of precipitation in that one hour; NaN if not recorded
    codes: Sequence[str]  # the nine digits of the present weather; "" if not recorded


def climate_of(name: str, credit: str, year: Observations) -> Climate:
    """The game's weather for a station's year."""
    # A sky that never changes is a placeholder, as in synthetic files.
    skies = [sky for sky in (year.total_cloud, year.opaque_cloud) if sky is not None and np.ptp(sky) > 0]
    skies = skies or [_cloud_from_radiation(year)]
    total, opaque = _rounded(skies[0]), _rounded(skies[-1])
    rain = _rain_from_depth(year.depth)
    if rain is None:
        rain = _rain_from_codes(year.codes)
    if rain is None:
        rain = _rain_from_sky(year, opaque)
    sun = solar_output(year.site, year.direct, year.diffuse, year.temperature, year.wind_speed)
    return Climate(
        name,
        credit,
        year.site.latitude,
        sun=_rounded(1000 * sun),
        wind=_rounded(1000 * wind_output(year.wind_speed)),
        temperature=_rounded(10 * year.temperature),
        cloud=total,
        rain=rain,
    )


def _rounded(values: Floats) -> Integers:
    return np.rint(values).astype(np.int64)


def _cloud_from_radiation(year: Observations) -> Floats:
    """Sky cover from the diffuse share of daylight, interpolated through the night."""
    height = sun_cosine(year.site)
    horizontal = year.direct * height + year.diffuse
    day = np.flatnonzero((height > 0.2) & (horizontal > 0))
    if not day.size:
        return np.full(HOURS, 10.0)
    cover = np.clip((year.diffuse[day] / horizontal[day] - 0.2) / 0.75, 0, 1)
    return 10 * np.interp(np.arange(HOURS), day, cover, period=HOURS)


def _rain_from_depth(depth: Floats) -> Integers | None:
    rain = np.digitize(np.nan_to_num(depth), _DEPTH_STEPS, right=True).astype(np.int64)
    return rain if np.isnan(depth).mean() <= 0.1 and np.count_nonzero(rain) >= _LEAST_WET_HOURS else None


def _rain_from_codes(codes: Sequence[str]) -> Integers | None:
    intensity = {
        code: max(int(digits[int(code[place])]) for place, digits in _CODE_INTENSITIES.items()) if code else 0
        for code in set(codes)
    }
    rain = np.array([intensity[code] for code in codes], np.int64)
    wet = np.flatnonzero(rain)
    if wet.size < _LEAST_WET_HOURS:
        return None
    if np.bincount(wet % 3).max() > 0.9 * wet.size:  # the station reported every third hour
        return np.maximum(rain, np.maximum(np.roll(rain, 1), np.roll(rain, -1)))
    return rain


def _rain_from_sky(year: Observations, opaque: Integers) -> Integers:
    """An estimate: it rains from an overcast sky in damp air, and harder as the wind brings more vapour."""
    damp = ((opaque == 10) & (year.humidity >= 85)) | ((opaque == 9) & (year.humidity >= 90))
    wet = damp & (year.wind_speed >= 2)  # still, damp air is fog
    saturation = 6.112 * np.exp(17.62 * year.temperature / (243.12 + year.temperature))  # Magnus, in hPa
    flux = saturation * year.humidity / 100 * year.wind_speed
    return np.where(wet, 1 + np.digitize(flux, _FLUX_STEPS), 0).astype(np.int64)

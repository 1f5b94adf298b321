"""The output of a solar farm and a wind turbine in a year's weather, as shares of their rating."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mmv_arcade.sim.weather.climate import HOURS

Floats = NDArray[np.float64]

MAX_TILT = 40  # degrees
ALBEDO = 0.2
TEMPERATURE_COEFFICIENT = -0.0037  # of power, for each degree above 25 C
SYSTEM_LOSSES = 0.1408  # PVWatts' default: soiling, shading, wiring and the like

ANEMOMETER_HEIGHT = 10  # m
HUB_HEIGHT = 100
HELLMANN_EXPONENT = 1 / 7
# The Vestas V112-3.0 MW, from windpowerlib's turbine library: kW from 3 to 13 m/s, in steps of 0.5.
_CURVE_SPEEDS = np.linspace(3, 13, 21)
_CURVE_KW = (
    *(23, 68, 130, 206, 301, 418, 557, 720, 912, 1130, 1377),
    *(1654, 1954, 2272, 2572, 2808, 2988, 3046, 3065, 3073, 3075),
)
_RATED_KW = 3000
_CUT_OUT_SPEED = 25


class Location(NamedTuple):
    latitude: float  # degrees north
    longitude: float  # degrees east
    time_zone: float  # hours ahead of UTC

    @property
    def tilt(self) -> float:
        """The slope of the panels in degrees. They face the equator."""
        return min(abs(self.latitude), MAX_TILT)


def sun_cosine(site: Location, tilt: float = 0) -> Floats:
    """The cosine of the sun's angle of incidence on a plane that faces the equator, in mid-hour.

    The declination and the equation of time are Spencer's Fourier series.
    """
    hours = np.arange(HOURS) + 0.5
    day = 2 * np.pi * (hours - 12 - site.time_zone) / HOURS
    declination = (
        0.006918
        - 0.399912 * np.cos(day)
        + 0.070257 * np.sin(day)
        - 0.006758 * np.cos(2 * day)
        + 0.000907 * np.sin(2 * day)
        - 0.002697 * np.cos(3 * day)
        + 0.00148 * np.sin(3 * day)
    )
    equation_of_time = (
        0.0000075
        + 0.001868 * np.cos(day)
        - 0.032077 * np.sin(day)
        - 0.014615 * np.cos(2 * day)
        - 0.040849 * np.sin(2 * day)
    )
    hour_angle = np.radians(15 * (hours - 12 - site.time_zone) + site.longitude) + equation_of_time
    # A tilted plane is parallel to level ground that many degrees nearer the equator.
    latitude = np.radians(site.latitude - np.copysign(tilt, site.latitude))
    return np.asarray(
        np.sin(latitude) * np.sin(declination) + np.cos(latitude) * np.cos(declination) * np.cos(hour_angle)
    )


def solar_output(
    site: Location, direct: Floats, diffuse: Floats, temperature: Floats, speed: Floats
) -> Floats:
    """The output of fixed panels over their rating, from direct normal and diffuse horizontal W/m2."""
    horizontal = direct * np.maximum(sun_cosine(site), 0) + diffuse
    sky_view = (1 + np.cos(np.radians(site.tilt))) / 2  # an isotropic sky
    plane_of_array = (
        direct * np.maximum(sun_cosine(site, site.tilt), 0)
        + diffuse * sky_view
        + horizontal * ALBEDO * (1 - sky_view)
    )
    # Sandia's cell temperature model, for glass and polymer modules on an open rack.
    cell = temperature + plane_of_array * (np.exp(-3.56 - 0.075 * speed) + 3 / 1000)
    dc = plane_of_array / 1000 * (1 + TEMPERATURE_COEFFICIENT * (cell - 25))
    return np.asarray(np.clip(dc * (1 - SYSTEM_LOSSES), 0, 1))


def wind_output(speed: Floats) -> Floats:
    """A turbine's output over its rating, from the wind speed at 10 m."""
    at_hub = speed * (HUB_HEIGHT / ANEMOMETER_HEIGHT) ** HELLMANN_EXPONENT
    kilowatts = np.interp(at_hub, _CURVE_SPEEDS, _CURVE_KW, left=0)
    return np.where(at_hub > _CUT_OUT_SPEED, 0, np.minimum(kilowatts / _RATED_KW, 1))

"""A year of hourly weather at one place."""

import json
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

HOURS = 8760
FORMAT = 1
# Each series in its stored order, with its stored type and its least and greatest value.
SERIES = {
    "sun": ("<i2", 0, 1000),
    "wind": ("<i2", 0, 1000),
    "temperature": ("<i2", -900, 700),
    "cloud": ("u1", 0, 10),
    "rain": ("u1", 0, 3),
}


@dataclass(frozen=True, eq=False)
class Climate:
    """A year of 8,760 hours from 1 January 00:00, local standard time. The arrays are read-only."""

    name: str
    credit: str
    latitude: float  # degrees north; negative in the south
    sun: NDArray[np.int64]  # per mille of rated output
    wind: NDArray[np.int64]  # per mille of rated output
    temperature: NDArray[np.int64]  # tenths of a degree C
    cloud: NDArray[np.int64]  # tenths of the sky
    rain: NDArray[np.int64]  # rain or snow: 0 none, 1 light, 2 moderate, 3 heavy

    def __post_init__(self) -> None:
        if not -90 <= self.latitude <= 90:
            raise ValueError("the latitude must be from -90 to 90")
        for key, (_, least, most) in SERIES.items():
            # A copy in 64 bits, so that multiplying by a plant's rating cannot overflow.
            values = np.asarray(getattr(self, key)).astype(np.int64, casting="safe")
            if values.shape != (HOURS,):
                raise ValueError(f"{key} must have {HOURS:,} hours, not {values.size:,}")
            wrong = np.flatnonzero((values < least) | (values > most))
            if wrong.size:
                hour = wrong[0]
                raise ValueError(f"{key} is {values[hour]} in hour {hour}; it must be from {least} to {most}")
            values.flags.writeable = False
            object.__setattr__(self, key, values)

    def to_bytes(self) -> bytes:
        """A line of JSON, then the series. Not compressed, because zlib's output varies with its version."""
        header = {
            "format": FORMAT,
            "name": self.name,
            "credit": self.credit,
            "latitude": float(self.latitude),
        }
        series = (getattr(self, key).astype(dtype).tobytes() for key, (dtype, _, _) in SERIES.items())
        return json.dumps(header).encode("ascii") + b"\n" + b"".join(series)

"""Components that every mode uses, besides `Tile`."""

from dataclasses import dataclass


@dataclass
class Kind:
    id: str
    tier: int = 1


@dataclass
class Owner:
    seat: int | None = None

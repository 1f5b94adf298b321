"""Medals, for winning in time."""

from collections.abc import Mapping
from enum import StrEnum


class Medal(StrEnum):
    GOLD = "Gold"
    SILVER = "Silver"
    BRONZE = "Bronze"


def best_medal(ticks: int, times: Mapping[Medal, int]) -> Medal | None:
    return next((medal for medal in Medal if ticks <= times.get(medal, -1)), None)

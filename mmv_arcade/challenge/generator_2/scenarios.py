"""The scenarios: which plants are on sale, in which climates, and at what prices."""

from typing import NamedTuple

from mmv_arcade.challenge.generator_2.base_rules import Table


class Scenario(NamedTuple):
    places: tuple[str, ...]  # the last word of a level's name
    setting: str
    # For each climate, the dollars that the goal asks for each MW of the first towns. They set par's length.
    earnings: dict[str, int]
    on_sale: tuple[tuple[str, ...], ...]  # a seed takes one kind from each group
    lakes: int
    changes: dict[str, Table]
    profiles: tuple[str, ...] = ("homes", "homes", "mixed", "works")  # each town takes one


BACKUP = ("gas", "peaker")
DEARER_FUEL: dict[str, Table] = {"fuel.gas": {"price": 8280}, "fuel.oil": {"price": 5760}}

SCENARIOS = (
    Scenario(
        ("Head", "Point", "Moor"),
        "The wind is cheap, and fuel for the calms is dear.",
        {"chicago": 41_000},
        (("wind",), BACKUP, ("battery", "solar")),
        2,
        {"fuel.gas": {"price": 7560}, "fuel.oil": {"price": 5400}},
    ),
    Scenario(
        ("Flats", "Mesa", "Sands"),
        "The sun is cheap, and fuel for the nights is dear.",
        {"tucson": 47_000, "aurora": 34_000, "miami": 38_000},
        (("solar",), BACKUP, ("battery",)),
        1,
        {},
    ),
    Scenario(
        ("Lakes", "Falls", "Water"),
        "Dams are cheap, but the lakes are too few for the peaks, and fuel is dear.",
        {"port-angeles": 35_000, "chicago": 35_000, "sand-point": 29_000},
        (("hydro",), BACKUP, ("solar",)),
        3,
        {"plant.hydro": {"output": 6, "cost": 90_000, "inflow": 45}},
    ),
    Scenario(
        ("Colliery", "Seam", "Pits"),
        "Coal is cheap to burn, but its plants are slow, and dear to keep idle.",
        {"chicago": 16_000, "aurora": 18_000, "sand-point": 17_000},
        (("coal",), BACKUP, ("battery", "pumped")),
        3,
        DEARER_FUEL,
        ("works",),
    ),
    Scenario(
        ("Reach", "Ness", "Sound"),
        "Small reactors are cheap to run, but cannot follow the day, and are dear to keep idle.",
        {"port-angeles": 26_000, "sand-point": 24_000, "tucson": 26_000},
        (("nuclear",), BACKUP, ("battery", "pumped")),
        3,
        DEARER_FUEL,
        ("homes",),
    ),
    Scenario(
        ("Green", "Common", "Park"),
        "Gas is cheap, but the tax on its carbon takes most of what it earns.",
        {"aurora": 37_000, "chicago": 44_000, "miami": 38_000},
        (("wind",), ("solar",), ("gas",)),
        2,
        {"": {"carbon_price": 430}, "fuel.gas": {"price": 1728}},
    ),
)

"""Every sprite's name, and what makes it."""

from collections.abc import Callable
from functools import partial

import numpy as np

from art import effects, weather
from art.baking import DENSITY, bake
from art.model import Model
from art.models import (
    decor,
    district,
    fossil,
    hamlets,
    hydro,
    nuclear,
    renewables,
    rock,
    towers,
    towns,
    trees,
    works,
)
from art.models.district import decay, homes, pieces, planting, stops
from art.models.grid import industrial, lines, peaker, residential, site, storage
from art.models.town import bridge, commerce, landmarks, ruins, utilities, vehicles
from art.models.town import housing as town_housing
from art.models.town import industry as town_industry
from art.models.town import services as town_services
from art.models.valley import extraction, housing, industry, services, shops, trade
from art.palette import SEATS
from art.renderer import Renderer
from art.sprite import Sprite

Builder = Callable[[Model], None]

FOOTPRINT = 0.48  # how far from its tile's centre a building may reach
FLAG_CORNER = 0.3  # beyond this toward both +x and -y, a facility leaves room for a flag
TIERS = (1, 2, 3)
VEHICLE_SCALE = 1.5  # how much the game enlarges a vehicle on a road
CAR_SIZE, VEHICLE_SIZE = (0.22, 0.11), (0.24, 0.12)  # as drawn, so that four queue on a tile


def _numbered(name: str, *builders: Builder) -> dict[str, Builder]:
    return {f"{name}-{variant}": build for variant, build in enumerate(builders)}


def _varied(name: str, build: Callable[..., None], count: int) -> dict[str, Builder]:
    return _numbered(name, *(partial(build, variant=variant) for variant in range(count)))


def _tiered(kind: str, build: Callable[..., None], count: int) -> dict[str, Builder]:
    return {
        f"{kind}-{tier}-{variant}": partial(build, tier=tier, variant=variant)
        for tier in TIERS
        for variant in range(count)
    }


def _vehicle(name: str, *builders: Builder) -> dict[str, Builder]:
    def shrunk(model: Model, build: Builder, turn: float) -> None:
        with model.placed(scale=1 / VEHICLE_SCALE, turn=turn):
            build(model)

    return {
        f"{name}-{axis}-{variant}": partial(shrunk, build=build, turn=turn)
        for axis, turn in (("x", 0), ("y", np.pi / 2))
        for variant, build in enumerate(builders)
    }


def _mirrored(model: Model, build: Builder) -> None:
    with model.placed(mirror=True):
        build(model)


LOOKS: dict[str, Builder] = {
    **_numbered(
        "home", housing.villa, housing.cottages, housing.terrace, housing.bungalow, housing.townhouse
    ),
    **_numbered("shop", shops.grocer, shops.parade, shops.cafe),
    **_numbered("factory", industry.mill, industry.assembly_works, industry.foundry),
    **_numbered("workshop", industry.workshop),
    **_numbered("mine", extraction.mine),
    **_numbered("well", extraction.well),
    **_numbered("sawmill", extraction.sawmill),
    **_numbered("yard", trade.builders_yard),
    **_numbered("warehouse", trade.warehouse),
    **_numbered("harbour", trade.harbour),
    **_numbered("farm", trade.farm),
    **_numbered("pump", services.pump),
    **_numbered("firestation", services.fire_station),
    **_numbered("school", services.school),
    **_numbered("park", services.park),
}

TOWN_LOOKS: dict[str, Builder] = {
    **_numbered(
        "flats",
        town_housing.mansion_block,
        town_housing.courtyard,
        town_housing.tenements,
        town_housing.stepped_flats,
    ),
    **_numbered(
        "tower",
        town_housing.point_block,
        town_housing.slab_block,
        town_housing.stepped_tower,
        town_housing.paired_towers,
    ),
    **_numbered("store", commerce.department_store, commerce.market_hall, commerce.hotel),
    **_numbered(
        "office", commerce.setback_tower, commerce.round_tower, commerce.wedge_tower, commerce.twin_slabs
    ),
    **_numbered("foundry", town_industry.blast_furnace, town_industry.steel_mill),
    **_numbered("lab", town_industry.chip_works, town_industry.research_park),
    **_varied("field", town_industry.field, 3),
    **_numbered("clinic", town_services.clinic),
    **_numbered("hospital", town_services.hospital),
    **_numbered("police", town_services.police),
    **_numbered("college", town_services.college),
    **_numbered("busstop", town_services.bus_stop),
    **_numbered("landfill", utilities.landfill),
    **_numbered("incinerator", utilities.incinerator),
    **_numbered("waterworks", utilities.waterworks),
    **_numbered("townhall", landmarks.town_hall),
    **_numbered("stadium", landmarks.stadium),
    **_numbered("spire", landmarks.tv_tower),
    **_varied("ruin", ruins.ruin, 2),
}

BUILDINGS: dict[str, Builder] = {
    **_numbered("city-1", hamlets.church_village, hamlets.farm, hamlets.mill_village, hamlets.pond_village),
    **_numbered("city-2", towns.old_town, towns.market_square, towns.terraces, towns.cathedral_town),
    **_numbered("city-3", towers.glass_spire, towers.art_deco, towers.round_tower, towers.twin_towers),
    **_tiered("coal", fossil.coal_plant, 2),
    **_tiered("gas", fossil.gas_plant, 2),
    **_tiered("nuclear", nuclear.nuclear_plant, 2),
    **_tiered("solar", renewables.solar_farm, 2),
    **_tiered("wind", renewables.wind_farm, 2),
    **_tiered("hydro", hydro.hydro_plant, 4),
    **_tiered("plant", works.generic_plant, 1),
    **_tiered("peaker", peaker.peaker, 2),
    **_tiered("battery", storage.battery, 2),
    **_tiered("pumped", storage.pumped_storage, 1),
    **_tiered("works", industrial.industrial_city, 2),
    **_tiered("homes", residential.residential_city, 2),
    **_varied("substation-1", lines.substation, 2),
    **_numbered("site-1", site.building_site),
    "pylon": works.pylon,
    "pole": lines.pole,
    **LOOKS,
    **TOWN_LOOKS,
}

SCENERY: dict[str, Builder] = {
    # Variants that share a builder differ because the name is the seed.
    **_numbered("pines", *[trees.pines] * 4),
    **_numbered("grove", *[trees.grove] * 4),
    **_numbered("autumn", *[trees.autumn] * 3),
    **_varied("crag", rock.crag, 5),
    **_tiered("peak", rock.peak, 3),
    **_varied("mesa", rock.mesa, 4),
    **_varied("butte", rock.butte, 2),
    **_varied("bush", decor.bush, 3),
    **_varied("stones", decor.stones, 2),
    **_varied("flowers", decor.flowers, 2),
    **_varied("sheep", decor.sheep, 2),
    **_varied("tree", trees.lone_tree, 4),
    **_varied("cactus", decor.cactus, 2),
    **_varied("palm", decor.palms, 2),
    **_numbered("boat", decor.sailing_boat, decor.fishing_boat),
    **_varied("crops", decor.crops, 3),
    **_varied("stumps", extraction.stumps, 2),
    "bridge-x": bridge.bridge,
    "bridge-y": partial(_mirrored, build=bridge.bridge),
    "pole-fallen": lines.fallen_pole,
    "pylon-fallen": lines.fallen_pylon,
}

VEHICLES: dict[str, Builder] = {
    **_vehicle("car", *(partial(vehicles.car, variant=variant) for variant in range(6))),
    **_vehicle("van", *(partial(vehicles.van, variant=variant) for variant in range(2))),
    **_vehicle("lorry", vehicles.coal_lorry, vehicles.timber_lorry),
    **_vehicle("engine", vehicles.fire_engine),
    **_vehicle("bus", vehicles.bus),
    **_vehicle("schoolbus", vehicles.school_bus),
    **_vehicle("ambulance", vehicles.ambulance),
    **_vehicle("patrol", vehicles.patrol),
    **_vehicle("dustcart", vehicles.dustcart),
}

FACILITIES: dict[str, Builder] = {
    f"{name}-{state}": partial(district.facility, name=name, repaired=state == "repaired")
    for name in district.FACILITIES
    for state in ("broken", "repaired")
}

BOARD: dict[str, Builder] = {
    **{f"flag-{seat}": partial(pieces.flag, seat=seat) for seat in SEATS},
    **{f"pawn-{seat}": partial(pieces.pawn, seat=seat) for seat in SEATS},
    **{f"stop-{kind}": partial(stops.stop, kind=kind) for kind in stops.KINDS},
    **_varied("shabby", homes.shabby, 4),
    **_varied("tidy", homes.tidy, 4),
    **_varied("deadtree", decay.lone_dead_tree, 2),
    **_varied("blossom", planting.lone_blossom, 2),
    **_varied("litter", decay.litter, 2),
    **_varied("flowerbed", planting.lone_flowerbed, 2),
}

DEBRIS: dict[str, Builder] = _varied("rubble", decor.rubble, 4)

DRAWINGS: dict[str, Callable[[], Sprite]] = {
    "rotor": effects.rotor,
    "puff": effects.puff,
    "flame": effects.flame,
    "droplet": effects.droplet,
    "coin": effects.coin,
    **{f"cloud-{variant}": partial(effects.cloud, variant) for variant in range(3)},
    "spark-flash": weather.spark,
    "lightning": weather.lightning,
    "raindrop": weather.raindrop,
    "snowflake": weather.snowflake,
    **{f"cloud-shadow-{variant}": partial(weather.cloud_shadow, variant) for variant in range(2)},
}

MODELS = BUILDINGS | SCENERY | VEHICLES | FACILITIES | BOARD | DEBRIS
NAMES = (*MODELS, *DRAWINGS)


def make(name: str, renderer: Renderer) -> Sprite:
    if name in DRAWINGS:
        return DRAWINGS[name]()
    model = Model(name)
    MODELS[name](model)
    if name in BUILDINGS:
        _check_building(name, model)
    if name in FACILITIES:
        _check_facility(name, model)
    if name in VEHICLES:
        _check_vehicle(name, model)
    sprite = bake(model, renderer, round(DENSITY * VEHICLE_SCALE) if name in VEHICLES else DENSITY)
    # Debris flies, so it has no shadow on the ground.
    return Sprite({"body": sprite.layers["body"]}) if name in DEBRIS else sprite


def _check_footprint(name: str, model: Model) -> None:
    reach = np.abs(model.vertices()[:, :2]).max()
    if reach > FOOTPRINT + 1e-4:
        raise ValueError(f"{name} overhangs its tile: it reaches {reach:.3f}, and the limit is {FOOTPRINT}")


def _check_building(name: str, model: Model) -> None:
    _check_footprint(name, model)
    if "wire" not in model.markers:
        raise ValueError(f"{name} has nowhere to attach a wire")


def _check_vehicle(name: str, model: Model) -> None:
    width, length = sorted(np.ptp(model.vertices()[:, :2], axis=0) * VEHICLE_SCALE)
    longest, widest = CAR_SIZE if name.startswith(("car-", "patrol-")) else VEHICLE_SIZE
    if length > longest + 1e-4 or width > widest + 1e-4:
        raise ValueError(f"{name} is {length:.3f} by {width:.3f}, and the limit is {longest} by {widest}")


def _check_facility(name: str, model: Model) -> None:
    _check_footprint(name, model)
    x, y, z = model.vertices()[:, :3].T
    if ((x > FLAG_CORNER) & (y < -FLAG_CORNER) & (z > 0.05)).any():
        raise ValueError(f"{name} leaves no room for a flag in its right-hand corner")

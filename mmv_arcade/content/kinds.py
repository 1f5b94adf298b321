"""Making kinds of building from the keys of a `[rules]` table. Each key is a setting of some component."""

import importlib
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from mmv_arcade.content.level_tables import PlantRules, RulesTable
from mmv_arcade.engine.feature import Feature
from mmv_arcade.engine.fields import Role, fields_of
from mmv_arcade.formats.diagnostics import quoted, unknown
from mmv_arcade.formats.models import model_of
from mmv_arcade.formats.schema import KeyPath, error_messages
from mmv_arcade.formats.toml_file import TomlFile
from mmv_arcade.sim.buildings.components import Site, Siting, Switchable
from mmv_arcade.sim.economy.fuel import Burner, burn_of, fuels_of
from mmv_arcade.sim.grid.components import MAX_MW, CityLoad, Dispatchable, Rating, Store, Trust
from mmv_arcade.sim.kinds import CITY, SUBSTATION, BuildingKind, Group
from mmv_arcade.sim.routing.components import Consumer, Customer, Generator, Polluter
from mmv_arcade.sim.rules import Rules

GRID_ONLY = 'is a key of the live grid; write ruleset = "grid" to use it'
CLASSIC_ONLY = "is a key of the classic rules, and does nothing on the live grid"
GRID_RULES = (
    "line",
    "tariff",
    "carbon_price",
    "growth",
    "incidents",
    "carbon_rise",
    "patience_days",
    "town_days",
    "town_demand",
    "least_trust",
    "countdown_hours",
    "credit",
    "interest",
    "refund",
    "perks",
)


def new_city(live_grid: bool) -> BuildingKind:
    components = (CityLoad(), Trust()) if live_grid else (Consumer(), Customer())
    return BuildingKind(CITY, "City", Group.CITY, components, tiered=not live_grid, scrappable=False)


def new_plant(kind_id: str, live_grid: bool = False) -> BuildingKind:
    own = (
        (Burner(auto_buy=True), Rating(), Dispatchable())
        if live_grid
        else (Burner(), Generator(), Polluter())
    )
    return BuildingKind(
        kind_id, kind_id.replace("_", " ").capitalize(), Group.PLANT, (Switchable(), *own, Siting())
    )


def substation(is_town: bool = False) -> BuildingKind:
    if is_town:
        about = "Feeds the buildings round it, once a line joins it to a plant."
        return BuildingKind(
            SUBSTATION, "Substation", Group.UNIT, (CityLoad(), Trust()), about, SUBSTATION, tiered=False
        )
    about = "Where lines meet. It is free, and goes with its last line."
    return BuildingKind(
        SUBSTATION, "Substation", Group.UNIT, (), about, SUBSTATION, buildable=False, tiered=False
    )


def valid_settings(
    file: TomlFile, path: KeyPath, kind: BuildingKind, changes: Mapping[str, Any]
) -> dict[str, Any]:
    """The changes that apply to this kind. The others are reported as errors on `file`."""
    valid, live_grid = {}, bool(kind.get(CityLoad) or kind.get(Rating))
    for key, value in changes.items():
        if live_grid and key in ("output", "demand", "burn") and value > MAX_MW:
            file.error((*path, key), f"on the live grid, {key} has a limit of {MAX_MW:,}")
        elif kind.has_setting(key):
            valid[key] = value
        elif not live_grid:
            file.error((*path, key), f"{key} {GRID_ONLY}")
        elif key in fields_of(Dispatchable) or key in fields_of(Store):
            what = "is a store" if kind.get(Store) else "is no store, since it has no store_hours"
            file.error((*path, key), f"{key} does not apply to {kind.id}, which {what}")
        else:
            file.error((*path, key), f"{key} {CLASSIC_ONLY}")
    return valid


def valid_numbers(file: TomlFile, path: KeyPath, rules: Rules, table: RulesTable) -> dict[str, Any]:
    """The scalar keys of a `[rules]` table. Those of the other power model are reported as errors."""
    for key in table.given().keys() & ({"direct_steps"} if rules.live_grid else GRID_RULES):
        file.error((*path, key), f"{key} {CLASSIC_ONLY if rules.live_grid else GRID_ONLY}")
    if table.reach is not None and not rules.is_town:
        file.error((*path, "reach"), 'reach is a key of towns; write ruleset = "town" to use it')
    return table.given("city", "fuel", "line", "plant", "tech", "unit")


def changed_plant(
    file: TomlFile, path: KeyPath, kind: BuildingKind, entry: PlantRules, fuels: Mapping[str, int]
) -> BuildingKind:
    """A kind of plant with an entry's changes applied. Errors are reported on `file`."""
    changes: dict[str, Any] = entry.given("new", "components", "look")
    if entry.site is not None:
        changes["site"] = Site(entry.site)
    if entry.fuels is not None:
        changes["fuels"] = tuple(dict.fromkeys(entry.fuels))
        for index, fuel in enumerate(entry.fuels):
            if fuel not in fuels:
                file.error((*path, "fuels", index), unknown("fuel", fuel, fuels))

    if kind.get(Rating) and entry.store_hours is not None:  # it makes the kind a store or, at 0, a plant
        role = (
            (kind.get(Store) or Store()) if entry.store_hours else (kind.get(Dispatchable) or Dispatchable())
        )
        others = (one for one in kind.components if type(one) not in (Store, Dispatchable))
        kind = replace(kind, components=(*others, role))
        changes = {key: value for key, value in changes.items() if entry.store_hours or key != "store_hours"}
    kind = kind.with_settings(valid_settings(file, path, kind, changes))
    if kind.get(Store) and fuels_of(kind):
        file.error(path, f"{kind.id} is a store, so it cannot have fuels")
    if burn_of(kind) and not fuels_of(kind) and not file.is_invalid(*path, "fuels"):
        file.error(path, f"the plant {quoted(kind.id)} has a burn but no fuels, so it could never run")
    added = _added_components(file, (*path, "components"), entry.components)
    return replace(kind, components=tuple({type(one): one for one in (*kind.components, *added)}.values()))


def optional_feature(component: str) -> Feature | None:
    """The feature of the module `sim/NAME.py`, if that has a component of the same name."""
    if not (component.isidentifier() and component.isascii()):
        return None
    try:
        feature = getattr(importlib.import_module(f"mmv_arcade.sim.{component}"), "FEATURE", None)
    except ModuleNotFoundError:
        return None
    return feature if isinstance(feature, Feature) and component in feature.components else None


def _added_components(
    file: TomlFile, path: KeyPath, tables: Mapping[str, dict[str, Any]]
) -> Iterator[object]:
    for name, settings in tables.items():
        if not (feature := optional_feature(name)):
            file.error((*path, name), f"the game has no component {quoted(name)} to add to a kind")
            continue
        component_type: Any = feature.components[name]
        model = model_of(component_type, fields_of(component_type, Role.SETTING))
        try:
            yield component_type(**vars(model.model_validate(settings)))
        except ValidationError as error:
            for key, cause in error_messages(model, error):
                file.error((*path, name, *key), cause)

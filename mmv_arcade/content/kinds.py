"""Making kinds of building from the keys of a `[rules]` table. Each key is a setting of some component."""

import importlib
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from mmv_arcade.content.level_tables import PlantRules
from mmv_arcade.engine.feature import Feature
from mmv_arcade.engine.fields import Role, fields_of
from mmv_arcade.formats.diagnostics import quoted, unknown
from mmv_arcade.formats.models import model_of
from mmv_arcade.formats.schema import KeyPath, error_messages
from mmv_arcade.formats.toml_file import TomlFile
from mmv_arcade.sim.buildings.components import Site, Siting, Switchable
from mmv_arcade.sim.economy.fuel import Burner, burn_of, fuels_of
from mmv_arcade.sim.kinds import CITY, BuildingKind, Group
from mmv_arcade.sim.routing.components import Consumer, Customer, Generator, Polluter


def new_city() -> BuildingKind:
    return BuildingKind(CITY, "City", Group.CITY, (Consumer(), Customer()), scrappable=False)


def new_plant(kind_id: str) -> BuildingKind:
    components = Switchable(), Burner(), Generator(), Polluter(), Siting()
    return BuildingKind(kind_id, kind_id.replace("_", " ").capitalize(), Group.PLANT, components)


def changed_plant(
    file: TomlFile, path: KeyPath, kind: BuildingKind, entry: PlantRules, fuels: Mapping[str, int]
) -> BuildingKind:
    """The file is told of any mistakes."""
    changes: dict[str, Any] = entry.given("new", "components")
    if entry.site is not None:
        changes["site"] = Site(entry.site)
    if entry.fuels is not None:
        changes["fuels"] = tuple(dict.fromkeys(entry.fuels))
        for index, fuel in enumerate(entry.fuels):
            if fuel not in fuels:
                file.error((*path, "fuels", index), unknown("fuel", fuel, fuels))

    kind = kind.with_settings(changes)
    if burn_of(kind) and not fuels_of(kind) and not file.lost(*path, "fuels"):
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

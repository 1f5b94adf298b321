"""The tables within a level's file. A key that is left out keeps the ruleset's value.

Text editors show these descriptions, by way of the JSON Schema.
"""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from mmv_arcade.engine.fields import Amount, Count, Tier
from mmv_arcade.formats import limits
from mmv_arcade.formats.schema import Filled, Folded, Name, Number, Place, Schema, optional, required
from mmv_arcade.sim.grid.components import MAX_MW, Dollars, Percent

Title = Annotated[str, Filled]
Label = Annotated[str, Field(max_length=limits.NAME), Filled]
TerrainName = Annotated[Literal["grass", "sand", "forest", "water", "rock"], Folded]
SiteName = Annotated[Literal["any", "shore", "away_from_cities"], Folded]

TILE = "Its tile, as [x, y], counted from 0 at the top left of the terrain."
TIER = "Its tier, up to rules.max_tier."
NEW = "True adds a kind. Without it, an unknown name is taken for a misspelling."
Megawatts = Annotated[float, Field(ge=0, le=MAX_MW)]
ProfileName = Annotated[Literal["mixed", "homes", "works", "flat"], Folded]
PriorityName = Annotated[Literal["low", "normal", "high"], Folded]


def _up_to(most: int, least: int = 0) -> Any:
    return Field(ge=least, le=most)


def _listed(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


Looks = Annotated[
    list[Annotated[str, Filled]],
    Field(min_length=1, max_length=limits.TIER),
    BeforeValidator(_listed, json_schema_input_type=str | list[str]),
]
LOOK = "A PNG file in or below this file's folder, or a shipped look; or a list, with one for each tier."
TRADE_IN = "An upgrade costs only the difference between the two tiers."


class CityRules(Schema):
    cost: Amount | None = optional("A city's price, times its tier.")
    demand: Amount | None = optional("The power that a city needs, times its tier.")
    income: Amount | None = optional("What a lit city pays a day, times its tier.")
    trade_in: bool | None = optional(TRADE_IN)
    buildable: bool | None = optional(
        "False bans new cities. Those that stand can still be upgraded, up to rules.max_tier."
    )
    look: Looks | None = optional(LOOK)


class FuelRules(Schema):
    new: bool = optional(NEW, False)
    price: Amount | None = optional("The price of a unit, before demand raises it.")


class PlantRules(Schema):
    new: bool = optional(NEW, False)
    name: Title | None = optional("What the shop calls it.")
    about: str | None = optional("What the shop says of it.")
    look: Looks | None = optional(LOOK)
    base_cost: Amount | None = optional("The part of its price that is the same at every tier.")
    cost: Amount | None = optional("The rest of its price, times its tier.")
    output: Amount | None = optional("The power that it makes, times its tier.")
    burn: Amount | None = optional("Units of fuel a day, times its tier.")
    penalty: Amount | None = optional("Dollars a day while it runs, times its tier.")
    fuels: list[Name] | None = optional("What it burns, in that order. A plant with a burn needs one.")
    site: SiteName | None = optional("Where it may stand. A body of water takes one shore plant.")
    lossless: bool | None = optional("Its links lose nothing, and it joins the pool.")
    fossil: bool | None = optional("Carbon capture cuts its penalty.")
    storage: bool | None = optional("Energy storage raises its output.")
    daylight: bool | None = optional("It makes double by day and nothing at night.")
    trade_in: bool | None = optional(TRADE_IN)
    buildable: bool | None = optional(
        "False bans new ones. Those that stand still run, and can be fuelled, upgraded and scrapped."
    )
    components: dict[str, dict[str, Any]] = optional("More components, by name, with their settings.", dict)
    rank: Tier | None = optional("The rank that unlocks it.")
    running_cost: Dollars | None = optional("Grid: dollars a MWh, on top of its fuel and carbon.")
    upkeep: Amount | None = optional("Grid: dollars a day, times its tier.")
    ramp: Percent | None = optional(
        "Grid: the percent of its rating by which it can rise or fall in an hour."
    )
    follows: Annotated[Literal["sun", "wind"], Folded] | None = optional(
        "Grid: it has only that hour's share."
    )
    carbon: Annotated[int, _up_to(10_000)] | None = optional("Grid: the kg that it emits for a MWh.")
    outage: Percent | None = optional("Grid: the percent of hours for which faults stop it.")
    store_hours: Annotated[int, _up_to(1000)] | None = optional(
        "Grid: it is a store, of so many hours of its rating."
    )
    efficiency: Annotated[int, _up_to(100, 1)] | None = optional(
        "Grid: the percent of its charge that a store keeps."
    )
    inflow: Percent | None = optional("Grid: a river fills this store at so many percent of its rating.")
    build_days: Annotated[int, _up_to(1000)] | None = optional("Grid: how long it takes to build or upgrade.")


class LineRules(Schema):
    new: bool = optional(NEW, False)
    name: Title | None = optional("What the build bar calls it.")
    about: str | None = optional("What the build bar says of it.")
    look: Annotated[Literal["pole", "pylon", "cable"], Folded] | None = optional("How it is drawn.")
    capacity: Annotated[int, _up_to(MAX_MW)] | None = optional("The MW that it carries, either way.")
    cost: Amount | None = optional("Its price for each step.")
    water_cost: Amount | None = optional("What a step over water costs on top.")
    upkeep: Amount | None = optional("Dollars a day for each step.")
    toll_cents: Annotated[int, _up_to(100_000)] | None = optional(
        "The cost of its losses, for each MWh and step."
    )
    fragility: Annotated[int, _up_to(1000)] | None = optional(
        "Each step's chance in a thousand of falling in an hour of storm; three times that in woods."
    )
    buildable: bool | None = optional("False bans new ones.")


class UnitRules(Schema):
    cost: Amount | None = optional("Its price. A kind that had none is then for sale.")
    buildable: bool | None = optional(
        "False bans new ones. Zones still grow it, and those that stand still work."
    )
    rank: Tier | None = optional("The rank that unlocks it.")
    look: Looks | None = optional(LOOK)

    def settings(self) -> dict[str, Any]:
        """As changes to a kind of building."""
        priced = {} if self.cost is None else {"base_cost": self.cost, "buildable": True}
        return priced | self.given("cost", "look")


class TechRules(Schema):
    name: Title | None = optional("What the shop calls it.")
    cost: Amount | None = optional("The price of a step, times the step's number.")
    steps: Amount | None = optional("How many steps there are; 0 for no end.")
    percent: Amount | None = optional("The effect of each step.")


class RulesTable(Schema):
    max_tier: Tier | None = optional("The highest tier.")
    tank_days: Amount | None = optional("The most days of fuel that a plant can be sold; 0 for no limit.")
    direct_steps: Amount | None = optional("How far lossless plants link directly.")
    blocks: list[TerrainName] | None = optional("The terrain that power cannot cross.")
    city: CityRules = optional("What cities cost, need and pay.", CityRules)
    fuel: dict[str, FuelRules] = optional("Fuels by name: coal, gas, oil, uranium, or a new one.", dict)
    plant: dict[str, PlantRules] = optional(
        "Kinds of plant by name: coal, gas, nuclear, hydro, solar, wind, or a new one.", dict
    )
    tech: dict[str, TechRules] = optional("Technologies by name: carbon_capture, energy_storage.", dict)
    unit: dict[str, UnitRules] = optional(
        "The scripts' kinds of unit by name, and a town's substation.", dict
    )
    line: dict[str, LineRules] = optional(
        "Grid: kinds of line by name: pole, pylon, cable, or a new one.", dict
    )
    tariff: Dollars | None = optional("Grid: the dollars that a city pays for each MWh served.")
    carbon_price: Annotated[int, _up_to(100_000)] | None = optional("Grid: dollars a tonne.")
    growth: Annotated[int, _up_to(1000)] | None = optional(
        "Grid: the per mille by which a trusting city grows each dawn, and a wary one shrinks."
    )
    incidents: bool | None = optional(
        "Grid: false stops faults, storm damage, droughts, fuel shocks and new towns."
    )
    carbon_rise: Annotated[int, _up_to(100_000)] | None = optional(
        "Grid: what each new year adds to the price of carbon."
    )
    patience_days: Annotated[int, _up_to(10**6)] | None = optional(
        "Grid: how long a new city waits for its first line."
    )
    town_days: Amount | None = optional("Grid: the days between new towns and contracts; 0 for none.")
    town_demand: Annotated[int, _up_to(MAX_MW)] | None = optional(
        "Grid: about how many MW the first new towns need."
    )
    least_trust: Percent | None = optional("Grid: below this mean trust, the countdown starts.")
    countdown_hours: Amount | None = optional(
        "Grid: how long the countdown is. With 0, trust and debt cannot lose the game."
    )
    credit: Dollars | None = optional("Grid: the debt limit, for each MW of the cities that have a line.")
    interest: Annotated[int, _up_to(1000)] | None = optional(
        "Grid: the per mille of the debt that is paid each day."
    )
    refund: Percent | None = optional("Grid: the percent of its price that a scrapped plant returns.")
    perks: bool | None = optional("Grid: true offers one of three perks with each new rank.")
    reach: Annotated[int, _up_to(64)] | None = optional("Town: how many tiles a substation feeds, each way.")


class WeatherTable(Schema):
    climate: Name | None = optional(
        "A shipped climate: sand-point, miami, tucson, chicago, aurora or port-angeles."
    )
    file: str | None = optional("An EnergyPlus weather file, in or below the level's folder.")
    sun: list[Annotated[float, _up_to(100)]] | None = optional(
        "Percent of rated output for each hour, repeating."
    )
    wind: list[Annotated[float, _up_to(100)]] | None = optional("The same, for the wind.")
    temperature: list[Annotated[float, _up_to(70, -90)]] | None = optional(
        "Degrees C for each hour, repeating."
    )


class MapTable(Schema):
    terrain: str = required("Rows of equal length, drawn with . grass, : sand, T forest, ~ water and ^ rock.")


class StartTable(Schema):
    money: Amount | None = optional("The player's dollars at the start.")


class CityEntry(Schema):
    at: Place = required(TILE)
    name: Label | None = optional("What the game calls it. Left out, a name is made up.")
    tier: Tier = optional(TIER, 1)
    demand: Megawatts | None = optional("Grid: its mean MW, in place of rules.city.demand times its tier.")
    profile: ProfileName | None = optional(
        "Grid: how its demand moves: mixed (the default), homes, works or flat."
    )
    priority: PriorityName | None = optional("Grid: who is cut first: low, normal (the default) or high.")
    trust: Percent | None = optional("Grid: its trust at the start; 70 if left out.")
    price: Dollars | None = optional("Grid: what it pays for a MWh under a contract, in place of the tariff.")
    penalty: Dollars | None = optional("Grid: what each MWh that it does not get costs the player.")


class PlantEntry(Schema):
    kind: Name = required("coal, gas, nuclear, hydro, solar, wind, or a kind that [rules] adds.")
    at: Place = required(TILE)
    tier: Tier = optional(TIER, 1)
    fuel: dict[str, Amount] = optional("The units that it holds of each fuel, as in { coal = 5 }.", dict)
    auto_buy: bool | None = optional("It buys its own fuel. Left out, only the live grid's plants do.")
    stored: Annotated[float, _up_to(10**9)] | None = optional("Grid: the MWh that a store holds.")
    charge_below: Dollars | None = optional("Grid: a store charges below so many dollars a MWh.")
    release_above: Dollars | None = optional("Grid: it releases above this. With neither, it sets its own.")


class LineEntry(Schema):
    kind: Name = required("pole, pylon, cable, or a kind that [rules] adds.")
    start: Place = required("One end, as [x, y]. An empty tile gets a substation.", "from")
    end: Place = required("The other end.", "to")


class UnitEntry(Schema):
    kind: Name = required("A kind of unit that a script declares.")
    at: Place = required(TILE)
    bins: dict[str, Amount] = optional("What its bins hold, as in { Logs = 12 }.", dict)


class PaintEntry(Schema):
    network: Name | None = optional("A script's network to lay, such as Road.")
    zone: Name | None = optional("A script's zone to mark out.")
    map: Name | None = optional("A script's map to set, with value.")
    value: Amount | None = optional("What the map holds on each of these tiles.")
    start: Place = required("One corner of the rectangle, as [x, y].", "from")
    end: Place = required("The opposite corner. Both are included.", "to")


class ConditionsTable(Schema):
    level: Amount | None = optional("Reach this rank.")
    cities_powered: Amount | None = optional("Have this many cities lit.")
    money: Number | None = optional("Have this many dollars, above any loan.")
    income: Amount | None = optional("Have cities pay this much a day, before costs.")
    donated: Amount | None = optional("Have given this many dollars.")
    max_penalty: Amount | None = optional("Pay at most this a day in penalties.")
    served: Amount | None = optional("Grid: have served this many MWh in all.")
    trust: Percent | None = optional("Grid: have this mean trust.")
    max_carbon: Amount | None = optional("Grid: have emitted at most this many kg a MWh over the last day.")
    globals: dict[str, Amount] = optional("The least that each of these globals of a script must hold.", dict)
    max_globals: dict[str, Amount] = optional("The most that each of these globals may hold.", dict)


class GoalTable(ConditionsTable):
    hold_days: Amount = optional("For how many days in a row all the conditions must hold.", 0)
    deadline_days: Count | None = optional("The level is lost if it is not won in this many days.")
    no_blackouts: bool = optional(
        "True loses the level when a lit city goes dark, or if one is dark in the first tick.", False
    )

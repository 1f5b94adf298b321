from mmv_arcade.sim.buildings.components import Site, site_of
from mmv_arcade.sim.economy.fuel import burn_of
from mmv_arcade.sim.kinds import BuildingKind
from mmv_arcade.sim.routing.components import Consumer, Customer, Generator, Polluter


class PlantSpec:
    def __init__(self, kind: BuildingKind) -> None:
        self.id, self.buildable, self.burn = kind.id, kind.buildable, burn_of(kind)
        self.site: Site = site_of(kind)
        self.price, self.upgrade_price = kind.price, kind.upgrade_price
        generator, polluter = kind[Generator], kind[Polluter]
        self.rated, self.penalty_cents = generator.rated, polluter.cents
        self.output, self.lossless = generator.output, generator.lossless
        self.storage, self.daylight = generator.storage, generator.daylight
        self.penalty, self.fossil = polluter.penalty, polluter.fossil


class CitySpec:
    def __init__(self, kind: BuildingKind) -> None:
        self.buildable, self.price, self.upgrade_price = kind.buildable, kind.price, kind.upgrade_price
        self.demand, self.income = kind[Consumer].demand, kind[Customer].income

"""The dialogs that offer a perk or a contract."""

from functools import partial

from mmv_arcade.engine.orders import Order
from mmv_arcade.sim.grid.perks import PERKS, ChoosePerk, offered_perks
from mmv_arcade.sim.grid.towns import AcceptContract, Arrivals
from mmv_arcade.sim.rank import Rank
from mmv_arcade.sim.weather.calendar import HOURS_PER_DAY, current_hour
from mmv_arcade.ui.common import wording
from mmv_arcade.ui.grid import wording as grid_wording
from mmv_arcade.ui.grid.state import GridUiState
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.context import Action
from mmv_arcade.ui.toolkit.notices import Choice, Dialog


def perk_dialog(state: GridUiState, close: Action) -> Dialog | None:
    if not (offered := offered_perks(state.game.world)):
        return None
    rank = state.game.world.resource(Rank).best
    unlocked = [kind.name for kind in state.game.level.rules.plants.values() if kind.rank == rank > 1]
    lines = [f"{wording.listed(unlocked)} can now be built."] * bool(unlocked)
    lines += [f"{PERKS[perk].name}: {PERKS[perk].about}" for perk in offered]
    choices = [
        Choice(
            f"perk.{perk}",
            PERKS[perk].name,
            partial(_give, state, ChoosePerk(perk), "taking the perk", close),
            theme.PURPLE,
        )
        for perk in offered
    ]
    return Dialog(
        "star",
        theme.PURPLE,
        f"Rank {rank}: choose a perk",
        "\n".join(lines),
        [*choices, Choice("later", "Later", close)],
    )


def contract_dialog(state: GridUiState, close: Action) -> Dialog | None:
    world, rules = state.game.world, state.game.level.rules
    if not (offer := world.resource(Arrivals).offer):
        return None
    text = (
        f"A works wants {offer.demand:,} MW, day and night, and will pay ${offer.price:,} a MWh for it: "
        f"{wording.dollars(offer.demand * offer.price * HOURS_PER_DAY)} a day.\n"
        f"It waits {wording.count(rules.patience_days, 'day')} for its line. "
        f"Then each MWh that it lacks costs you ${offer.penalty:,}."
    )
    choices = [
        Choice(
            "accept",
            "Accept",
            partial(_give, state, AcceptContract(), "accepting the contract", close),
            theme.GREEN,
        ),
        Choice("later", "Not now", close),
    ]
    summary = f"The offer stands for {grid_wording.duration(offer.until - current_hour(world))}."
    return Dialog("contract", theme.TEAL, "A contract", text, choices, summary=summary)


def _give(state: GridUiState, order: Order, what: str, close: Action) -> None:
    close()
    state.order([order], what)

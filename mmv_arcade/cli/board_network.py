"""`mmv-arcade board host` and `board join`. The network's modules load only when one of them is called."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from mmv_arcade.bots.board import BOTS
from mmv_arcade.cli.board_options import board_argument, board_named, bot_seats, house_rules, seating_options
from mmv_arcade.cli.game_files import check_outputs, record_option, write
from mmv_arcade.cli.reports import json_option, print_report
from mmv_arcade.engine.session import Session
from mmv_arcade.formats.diagnostics import printable
from mmv_arcade.net.addresses import LOOPBACK, PORT, Address, adapters, parse_listen_ip
from mmv_arcade.net.disconnects import NetworkError
from mmv_arcade.net.invite import Invite
from mmv_arcade.saves.recordings import pack_replay
from mmv_arcade.sim.board.rules import FEWEST_PLAYERS, SEATS, HouseRules
from mmv_arcade.ui.app.launch import launch

if TYPE_CHECKING:
    from mmv_arcade.net.host import Host
    from mmv_arcade.net.seating import Seating
    from mmv_arcade.ui.app.window import GameWindow
    from mmv_arcade.ui.board.network.net_session import NetSession

NEW_GAME_OPTIONS = ("name", "remote", "names", "bots", "preset", "teams", "two_dice", "pair_the_rest")
HEADLESS_OPTIONS = ("wait", "record", "bot")


def _read_with(read: Callable[[Any], object]) -> Callable[[click.Context, click.Parameter, Any], object]:
    def callback(ctx: click.Context, parameter: click.Parameter, given: Any) -> object:
        try:
            return None if given is None else read(given)
        except (ValueError, NetworkError) as error:
            raise click.BadParameter(str(error)) from None

    return callback


def _names(given: tuple[str, ...]) -> tuple[str, ...]:
    from mmv_arcade.net.messages import validate_name

    if len(given) > len(SEATS):
        raise ValueError(f"there are only {len(SEATS)} seats")
    return tuple(map(validate_name, given))


def _shared_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in (
        json_option,
        record_option,
        click.option(
            "--wait",
            type=click.IntRange(1, 86_400),
            default=30,
            metavar="SECONDS",
            help="Headless, how long to wait for a lost connection (30).",
        ),
        click.option("--headless", is_flag=True, help="No window: bots play, and the report is printed."),
        click.option(
            "--name",
            "names",
            multiple=True,
            callback=_read_with(_names),
            help="Yours. Give it again for each person at this machine.",
        ),
    ):
        command = option(command)
    return command


@click.command()
@board_argument
@click.option(
    "--bind", metavar="ADDRESS", callback=_read_with(parse_listen_ip), help="Listen here, not on the LAN."
)
@click.option("--port", type=click.IntRange(0, 2**16 - 1), metavar="N", help=f"{PORT}; 0 picks a free one.")
@click.option(
    "--public",
    metavar="ADDRESS[:PORT]",
    callback=_read_with(lambda text: Address.read(text, 0)),
    help="Put this in the invite: a router's address.",
)
@click.option(
    "--remote", type=click.IntRange(0, len(SEATS)), metavar="N", help="Players from other machines (3)."
)
@click.option("--resume", is_flag=True, help="Resume an unfinished game that was hosted here.")
@click.option("--game", type=click.IntRange(min=1), metavar="N", help="Which to resume; 1 is the newest.")
@seating_options
@_shared_options
def host(resume: bool, headless: bool, wait: int, record: str | None, as_json: bool, **options: Any) -> None:
    """Host a game for friends on other machines, and print their invite."""
    from mmv_arcade.net.headless import host_game

    _reject_options(NEW_GAME_OPTIONS if resume else (), "cannot be changed in a game that is resumed")
    _reject_options(() if resume else ("game",), "goes only with --resume")
    _reject_options(
        ("names",) if headless else HEADLESS_OPTIONS, f"goes only with{'out' * headless} --headless"
    )
    check_outputs([record], [options["name"]])
    with closing(_start_hosting(resume, headless, **options)) as hosting:
        if headless:
            _finish(host_game(hosting, wait, _log), record, as_json)
        else:
            _run_in_window(lambda window: window.host_board(hosting), as_json)


@click.command()
@click.argument("invite", metavar="CODE", callback=_read_with(Invite.read))
@click.option(
    "--bot",
    type=click.Choice(list(BOTS), case_sensitive=False),
    default="always",
    help="Headless, who plays.",
)
@_shared_options
def join(
    invite: Invite,
    bot: str,
    names: tuple[str, ...],
    headless: bool,
    wait: int,
    record: str | None,
    as_json: bool,
) -> None:
    """Join a friend's game by its invite, or go back to your seat in it."""
    from mmv_arcade.net.guest import Guest
    from mmv_arcade.net.headless import play_seat

    _reject_options(() if headless else HEADLESS_OPTIONS, "goes only with --headless")
    check_outputs([record])
    if not headless:
        _run_in_window(lambda window: window.join_board(invite, names), as_json)
        return
    with _network_errors_reported(), closing(Guest.join(invite, names)) as guest:
        _finish(play_seat(guest, bot, wait, _log), record, as_json)


def _start_hosting(
    resume: bool,
    headless: bool,
    game: int | None,
    name: str | None,
    bind: str | None,
    port: int | None,
    public: Address | None,
    remote: int | None,
    names: tuple[str, ...],
    bots: tuple[str, ...],
    **house: Any,
) -> Host:
    from mmv_arcade.net import autosave
    from mmv_arcade.net.host import Host

    with _network_errors_reported():
        if not resume:
            remote = len(SEATS) - max(len(names), 1) if remote is None else remote
            if remote + len(names) > len(SEATS):
                raise click.UsageError(f"There are only {len(SEATS)} seats for those names and --remote.")
            seating = _seating(house_rules(**house), bots, remote, headless)
            if not headless:
                seating.seat_the_host(dict(zip(SEATS[: len(SEATS) - remote], names or [""], strict=False)))
            at = Address(bind or adapters()[0].ip, PORT if port is None else port)
            hosting = Host(board_named(name), seating, at, public)
        else:
            saved = autosave.read(_game_to_resume(game))
            at = Address(bind or saved.listening.host, saved.listening.port if port is None else port)
            hosting = Host.resume(saved._replace(listening=at, public=public or saved.public))
    _log(f"invite: {hosting.invite}")
    if not bind and hosting.invite.address.host == LOOPBACK:
        _log("Only this machine can join. For others, give --bind an address that they can reach.")
    return hosting


def _seating(house: HouseRules, bots: tuple[str, ...], remote: int, headless: bool) -> Seating:
    """In Makers, a seat that nobody takes stays empty unless `--bots` names a bot for it."""
    from mmv_arcade.net.seating import Seating

    named = [seat.bot for seat in bot_seats(bots, house)] if bots or not house.makers else []
    if headless and max(remote, len(named)) < FEWEST_PLAYERS:
        raise click.UsageError(f"A game needs {FEWEST_PLAYERS} players: raise --remote, or name --bots.")
    return Seating(house, named + [None] * (len(SEATS) - len(named)), remote)


def _game_to_resume(number: int | None) -> Path:
    from mmv_arcade.net import autosave

    if not (games := autosave.unfinished()):
        raise NetworkError("There is no hosted game to resume.")
    if number is None and len(games) > 1:
        for place, path in enumerate(games, 1):
            _log(f"{place}: {autosave.describe(path)}")
        if sys.stdin and sys.stdin.isatty():
            number = click.prompt("Which game", 1, type=click.IntRange(1, len(games)), err=True)
        else:
            _log("Resuming 1, the newest. Give --game N for another.")
    if (number or 1) > len(games):
        raise NetworkError(f"There is no game {number}: the unfinished ones go up to {len(games)}.")
    return games[(number or 1) - 1]


def _run_in_window(begin: Callable[[GameWindow], NetSession | None], as_json: bool) -> None:
    parties = []
    launch(lambda window: parties.append(begin(window)))
    if as_json and parties[0] and (proven := parties[0].guest.proven):
        print_report(proven, as_json)


def _finish(session: Session, record: str | None, as_json: bool) -> None:
    from mmv_arcade.net.replays import save_replay

    try:
        _log(f"replay: {save_replay(session)}")
    except NetworkError as error:
        _log(str(error))
    print_report(session, as_json)
    if record:
        write(record, pack_replay(session))


def _reject_options(names: tuple[str, ...], why: str) -> None:
    ctx = click.get_current_context()
    for parameter in ctx.command.params:
        if (
            parameter.name in names
            and ctx.get_parameter_source(parameter.name) is not ParameterSource.DEFAULT
        ):
            raise click.UsageError(f"{parameter.get_error_hint(ctx)} {why}.")


@contextmanager
def _network_errors_reported() -> Iterator[None]:
    try:
        yield
    except NetworkError as error:
        raise click.ClickException(printable(str(error))) from None


def _log(text: str) -> None:
    click.echo(printable(text), err=True)

"""Opening the game that a command names, and writing the files that it asks for."""

import os
from collections.abc import Iterable
from pathlib import Path

import click

from mmv_arcade.content.levels import load_level
from mmv_arcade.content.shipped import find_level
from mmv_arcade.formats.diagnostics import BadFile, Diagnostic, printable
from mmv_arcade.profile.save_slots import write_save
from mmv_arcade.saves.archive import Archive, is_archive
from mmv_arcade.saves.recordings import Save, read_save
from mmv_arcade.sim.power_mode import start

record_option = click.option("--record", metavar="FILE", help="Write a replay of the whole game.")


def open_game(name: str) -> Save:
    """A save, or a level of the power game at its start."""
    path = find_level(name)
    return read_save(Archive(path)) if is_archive(path) else Save(start(load_level(path)))


def check_outputs(outputs: Iterable[str | None], inputs: Iterable[str | None] = ()) -> None:
    """Before any work is done, refuse a call that would write one of its files over another."""
    taken = {os.path.realpath(name) for name in inputs if name and os.path.isfile(name)}  # noqa: PTH113
    for name in outputs:
        if name == "":
            raise click.UsageError("The name of a file to write is empty.")
        if name and os.path.realpath(name) in taken:
            raise click.UsageError(f"{printable(name)} is named twice; writing it would lose the other.")
        taken |= {os.path.realpath(name)} if name else set()


def write(name: str, data: bytes) -> None:
    """A save or a replay."""
    try:
        moved = write_save(Path(name), data)
    except OSError as error:
        raise BadFile(Diagnostic(name, f"cannot be written: {error.strerror}")) from None
    if moved:
        click.echo(
            Diagnostic(name, f"what was here is no sound save or replay, so it is kept as {moved.name}"),
            err=True,
        )

"""The `--out` option, for commands that make a file. PowerShell 5's `>` would write it as UTF-16."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import click

from mmv_arcade.content.named_files import files_named_by
from mmv_arcade.formats.atomic import atomic_write
from mmv_arcade.formats.diagnostics import BadFile, Diagnostic, printable
from mmv_arcade.saves.archive import is_archive

out_option = click.option("--out", metavar="FILE", help="Write it to this file, as UTF-8, and print nothing.")


def check_out(out: str | None, inputs: Iterable[str | Path] = ()) -> None:
    """Before any work is done, refuse to write over one of the command's inputs, or over any recording."""
    if out is None:
        return
    if not out:
        raise click.UsageError("The name of a file to write is empty.")
    refuse_overwriting(out, inputs)
    # `--out *.replay`, with the name forgotten, would take the first replay for it.
    if os.path.isfile(out) and is_archive(Path(out)):  # noqa: PTH113
        raise click.UsageError(
            f"{printable(out)} is a save, a replay or another ZIP; writing it would lose that."
        )


def refuse_overwriting(out: str, inputs: Iterable[str | Path]) -> None:
    for name in inputs:
        with suppress(OSError, ValueError):  # one of them is not there
            if Path(out).samefile(name):
                raise click.UsageError(f"{printable(out)} is read by this command; writing it would lose it.")


def files_of(level: Path) -> list[Path]:
    """A level's own file, and the files that it names."""
    with suppress(BadFile):  # a save has none, and loading says what is wrong with anything else
        if level.is_file():  # a pipe can be read only once
            return [level, *files_named_by(level)]
    return [level]


def print_or_write(out: str | None, text: str) -> None:
    if out is None:
        click.echo(text.encode(), nl=False)
    else:
        write_file(out, text.encode())


def write_file(name: str, data: bytes) -> None:
    try:
        atomic_write(Path(name), data)
    except OSError as error:
        raise BadFile(Diagnostic(name, f"cannot be written: {error.strerror}")) from None

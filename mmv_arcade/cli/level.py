"""`mmv-arcade level`"""

import json
import os
import re
from collections.abc import Iterator
from pathlib import Path

import click

from mmv_arcade.cli.findings import Findings, check_pack_named, findings_option, print_findings
from mmv_arcade.cli.level_import import import_level
from mmv_arcade.cli.output import check_out, files_of, out_option, print_or_write, write_file
from mmv_arcade.cli.tables import print_table
from mmv_arcade.content.any_level import load_any
from mmv_arcade.content.checking import check
from mmv_arcade.content.json_schema import json_schema
from mmv_arcade.content.packs.installed import installed_levels
from mmv_arcade.content.packs.manifest import MANIFEST
from mmv_arcade.content.shipped import find_level, shipped_levels
from mmv_arcade.content.starter import STARTERS, starter_text
from mmv_arcade.formats.diagnostics import BadFile, Diagnostic, printable
from mmv_arcade.runtime.draft import Draft
from mmv_arcade.runtime.open_draft import open_draft
from mmv_arcade.sim.early_stop import early_stop
from mmv_arcade.sim.level import Level
from mmv_arcade.sim.power_mode import start
from mmv_arcade.ui.app.launch import launch, render_preview

SMALLEST_PICTURE, LARGEST_PICTURE = 16, 4096


@click.group()
def level() -> None:
    """Make, import, check, list and picture levels."""


level.add_command(import_level)


@level.command("list")
@click.option("--json", "as_json", is_flag=True, help="Print an array of objects.")
def list_levels(as_json: bool) -> None:
    """List the levels that come with the game."""
    entries = [
        {
            "id": shipped.id,
            "name": load_any(shipped.path).name,
            "group": shipped.group,
            "path": str(shipped.path),
            "solution": shipped.solution and str(shipped.solution),
        }
        for shipped in shipped_levels()
    ]
    if as_json:
        click.echo(json.dumps(entries))
    else:
        print_table(("Id", "Name", "Group"), [(e["id"], e["name"], e["group"]) for e in entries])


@level.command("check")
@click.argument("names", metavar="FILE...", nargs=-1, required=True)
@findings_option
def check_levels(names: tuple[str, ...], as_json: bool) -> None:
    """Report every mistake in these levels, boards or folders, and in their scripts. Warnings do not fail."""
    print_findings((findings for name in names for findings in _check_all_in(name)), as_json)


def _check_all_in(name: str) -> Iterator[Findings]:
    """A folder holds a pack, or else levels and more folders."""
    if os.path.isfile(os.path.join(name, MANIFEST)) or Path(name).name == MANIFEST:  # noqa: PTH113, PTH118
        yield check_pack_named(name)
    elif os.path.isdir(name) and (paths := _levels_in(Path(name))):  # noqa: PTH112
        for path in paths:
            yield from _check_all_in(str(path))
    elif os.path.isdir(name) and name.casefold() not in (one.id for one in shipped_levels()):  # noqa: PTH112
        yield name, [Diagnostic(name, "this folder has no level: no file in it ends in .toml")], []
    else:
        try:
            yield name, *check(name if os.path.isfile(name) else find_level(name))[1:]  # noqa: PTH113
        except BadFile as bad:
            yield name, bad.diagnostics, []


def _levels_in(folder: Path) -> list[Path]:
    """The level files and the packs in and below a folder, apart from hidden ones."""
    found = []
    for above, folders, files in os.walk(folder):
        folders[:] = [] if MANIFEST in files else [name for name in folders if not name.startswith(".")]
        names = [MANIFEST] if MANIFEST in files else [name for name in files if not name.startswith(".")]
        found += [Path(above, name) for name in names if name.casefold().endswith(".toml")]
    return sorted(found)


@level.command()
@click.argument("name", metavar="FILE")
@click.option(
    "--ruleset",
    type=click.Choice(list(STARTERS), case_sensitive=False),
    default="classic",
    show_default=True,
    help="The rules that it is played by.",
)
def new(name: str, ruleset: str) -> None:
    """Write a small level to begin from, with comments that explain it."""
    if os.path.lexists(name):
        raise BadFile(Diagnostic(name, "this is here already, and is left as it is; choose another name"))
    write_file(name, starter_text(ruleset).encode())
    click.echo(
        printable(f"Wrote {name}. Open it in a text editor, or with: mmv-arcade level edit FILE"), err=True
    )


@level.command()
@click.argument("name", metavar="FILE")
def edit(name: str) -> None:
    """Open FILE in the editor; it need not exist yet. A shipped or installed level's id opens a copy."""
    if os.path.lexists(name):
        draft = open_draft(Path(name))
    elif name.casefold() in (listed.id for listed in (*shipped_levels(), *installed_levels())):
        draft = open_draft(find_level(name), spare_shipped=True)
    else:
        draft = Draft(starter_text(), Path(name))
    launch(lambda window: window.edit(draft))


@level.command()
@click.option("--board", is_flag=True, help="Describe a board's file instead.")
@out_option
def schema(board: bool, out: str | None) -> None:
    """Print the JSON Schema of a level, by which text editors complete and explain its keys."""
    check_out(out)
    print_or_write(out, json_schema("board" if board else "level"))


def _picture_size(ctx: click.Context, option: click.Parameter, text: str) -> tuple[int, int]:
    match = re.fullmatch(r"([0-9]{1,4})[xX×]([0-9]{1,4})", text.strip())
    if not match or not all(SMALLEST_PICTURE <= int(side) <= LARGEST_PICTURE for side in match.groups()):
        raise click.BadParameter(f"write it as 1280x720, each side {SMALLEST_PICTURE} to {LARGEST_PICTURE}.")
    return int(match[1]), int(match[2])


@level.command()
@click.argument("name", metavar="LEVEL")
@click.option("--out", required=True, metavar="PNG", help="The file to write.")
@click.option("--size", default="1280x720", show_default=True, metavar="WxH", callback=_picture_size)
def preview(name: str, out: str, size: tuple[int, int]) -> None:
    """Draw a picture of LEVEL as it starts."""
    path = find_level(name)
    check_out(out, files_of(path))
    found = load_any(path)
    write_file(out, render_preview(found, size))
    if isinstance(found, Level) and (stop := early_stop(start(found))):
        if stop.tick == 0:  # the picture is of the first tick's end, so it lacks that tick's power
            raise BadFile(Diagnostic(name, f"it is drawn, but {stop}"))
        click.echo(Diagnostic(name, f"warning: {stop}"), err=True)

"""`mmv-arcade level`"""

import json
import re
from pathlib import Path

import click

from mmv_arcade.cli.tables import print_table
from mmv_arcade.files.any_level import load_any
from mmv_arcade.files.mistakes import BadFile, Mistake
from mmv_arcade.files.shipped import find_level, shipped_levels
from mmv_arcade.files.text import write_whole
from mmv_arcade.ui.launch import photograph

SMALLEST_PICTURE, LARGEST_PICTURE = 16, 4096


@click.group()
def level() -> None:
    """List and picture levels."""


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
    try:
        write_whole(Path(out), photograph(load_any(find_level(name)), size))
    except OSError as error:
        raise BadFile(Mistake(out, f"cannot be written: {error.strerror}")) from None

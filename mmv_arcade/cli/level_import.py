"""`mmv-arcade level import`"""

import os
import re
from pathlib import Path

import click
import numpy as np
from numpy.typing import NDArray

from mmv_arcade.cli.findings import print_findings
from mmv_arcade.cli.output import check_out, write_file
from mmv_arcade.content.checking import check
from mmv_arcade.content.folders import bring_into
from mmv_arcade.content.importing.heightmap import USUAL_SIZE, Height, read_heights, terrain_of
from mmv_arcade.content.level_schema import FORMAT
from mmv_arcade.content.rulesets import load_ruleset, ruleset_names
from mmv_arcade.content.weather.climates import climate_ids
from mmv_arcade.engine.tiles import Terrain
from mmv_arcade.formats import limits
from mmv_arcade.formats.diagnostics import MAX_SHOWN, BadFile, Diagnostic, printable, unknown
from mmv_arcade.formats.schema import fold
from mmv_arcade.formats.text import read_bytes

PNG = b"\x89PNG"
USUAL_TOWNS, MAX_TOWNS = 5, 100
SEA_LEVEL, ROCK_LINE = Height(15, True), Height(75, True)


def _height(ctx: click.Context, option: click.Parameter, text: str | None) -> Height | None:
    if text is None:
        return None
    if not (match := re.fullmatch(r"([0-9]{1,5}(?:\.[0-9]+)?) *(%?)", text.strip())):
        raise click.BadParameter("write a pixel's value, as in 40, or a percent, as in 15%.")
    if float(match[1]) > (100 if match[2] else 2**16):
        raise click.BadParameter("a percent is 100 at most, and a pixel's value 65536.")
    return Height(float(match[1]), bool(match[2]))


@click.command("import")
@click.argument("name", metavar="FILE")
@click.option("--out", required=True, metavar="LEVEL", help="The level to write.")
@click.option(
    "--size",
    type=click.IntRange(1, limits.MAP_SIDE),
    metavar="N",
    help=f"The longer side, in tiles. By default {USUAL_SIZE} for a heightmap, and a Tiled map's own.",
)
@click.option("--sea-level", metavar="HEIGHT", callback=_height, help="Below it is water. By default 15%.")
@click.option("--rock-line", metavar="HEIGHT", callback=_height, help="Above it is rock. By default 75%.")
@click.option(
    "--towns",
    type=click.IntRange(0, MAX_TOWNS),
    metavar="N",
    help=f"Cities to place. By default {USUAL_TOWNS} on a heightmap, and none on a Tiled map.",
)
@click.option(
    "--ruleset",
    type=click.Choice(ruleset_names(), case_sensitive=False),
    help="By default grid with --weather, and otherwise classic.",
)
@click.option("--weather", metavar="EPW|CLIMATE", help="A weather file, or a shipped climate's id.")
def import_level(
    name: str,
    out: str,
    size: int | None,
    sea_level: Height | None,
    rock_line: Height | None,
    towns: int | None,
    ruleset: str | None,
    weather: str | None,
) -> None:
    """Make a level from a PNG heightmap, or a Tiled map in TMX or JSON.

    A HEIGHT is a pixel's value, or a percent of the way from the lowest tile to the highest.
    """
    from mmv_arcade.content.importing.level_text import entries_of, level_text, town_sites
    from mmv_arcade.content.importing.tiled import read_tiled

    check_out(out, [name, *filter(None, [weather])])
    source, ruleset = Path(name), ruleset or ("grid" if weather else "classic")
    if weather and not load_ruleset(ruleset).rules.live_grid:
        raise click.UsageError(f"The {ruleset} ruleset has no weather.")
    is_town = load_ruleset(ruleset).rules.is_town
    if towns and is_town:
        raise click.UsageError("In the town ruleset the player lays the town out, so leave out --towns.")
    if read_bytes(source, len(PNG)) == PNG:
        terrain = _heightmap(source, size, sea_level or SEA_LEVEL, rock_line or ROCK_LINE)
        entries, warnings = entries_of((), ruleset)
        if towns is None and not is_town:
            towns = USUAL_TOWNS
    elif sea_level or rock_line:
        raise click.UsageError("--sea-level and --rock-line are for a PNG heightmap.")
    else:
        land = read_tiled(source, size)
        terrain, (entries, warnings) = land.terrain, entries_of(land.objects, ruleset)
        warnings = land.warnings + warnings
    sites = town_sites(terrain, towns or 0, (entry["at"] for own in entries.values() for entry in own))
    if len(sites) < (towns or 0):
        warnings.append(f"the land has room for only {len(sites)} of the {towns} towns")

    title = " ".join(re.sub(r"[\W_]+", " ", printable(Path(out).stem)).title().split()) or "Imported"
    head = {"format": FORMAT, "name": title, "ruleset": ruleset}
    text = level_text(
        head | ({"weather": _weather(weather, out)} if weather else {}), terrain, entries, sites
    )
    write_file(out, text.encode())
    for warning in warnings[:MAX_SHOWN]:
        click.echo(Diagnostic(name, f"warning: {warning}"), err=True)
    shares = ", ".join(f"{(terrain == one).mean():.0%} {one.name.lower()}" for one in Terrain)
    click.echo(printable(f"Wrote {out}: {terrain.shape[1]} by {terrain.shape[0]} tiles, {shares}."), err=True)
    print_findings([(out, *check(out, text)[1:])], as_json=False)


def _heightmap(source: Path, size: int | None, sea_level: Height, rock_line: Height) -> NDArray[np.uint8]:
    heights = read_heights(source, size)
    sea, rock = sea_level.among(heights), rock_line.among(heights)
    click.echo(
        f"Heights run from {heights.min():,.0f} to {heights.max():,.0f}. "
        f"The sea level is {sea:,.0f}, and the rock line {rock:,.0f}.",
        err=True,
    )
    if rock < sea:
        raise click.UsageError("The rock line is below the sea level. Give both --sea-level and --rock-line.")
    return terrain_of(heights, sea, rock)


def _weather(name: str, out: str) -> dict[str, str]:
    """A level reads nothing outside its folder, so a file from elsewhere is copied there."""
    from mmv_arcade.content.weather.epw import read_epw

    if not os.path.isfile(name):  # noqa: PTH113
        if fold(name) not in climate_ids():
            raise BadFile(Diagnostic(name, f"no such file, and {unknown('climate', name, climate_ids())}"))
        return {"climate": fold(name)}
    read_epw(Path(name))
    try:
        return {"file": bring_into(Path(out).parent, Path(name))}
    except OSError as error:
        raise BadFile(Diagnostic(name, f"cannot be copied beside the level: {error.strerror}")) from None

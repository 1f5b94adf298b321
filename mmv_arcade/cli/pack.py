"""`mmv-arcade pack`"""

import json
import os
from contextlib import suppress
from pathlib import Path

import click

from mmv_arcade.cli.findings import check_pack_named, findings_option, print_findings
from mmv_arcade.cli.game_files import check_outputs
from mmv_arcade.cli.output import refuse_overwriting, write_file
from mmv_arcade.cli.tables import print_table
from mmv_arcade.content.catalogues import FOLDER, catalogues_in, locale_of, normal_code
from mmv_arcade.content.pack_checking import check_pack
from mmv_arcade.content.pack_finding import find_pack
from mmv_arcade.content.packs.files import is_zipped_pack, read_files, write_files
from mmv_arcade.content.packs.installed import installed_packs
from mmv_arcade.content.packs.manifest import MANIFEST, load_pack
from mmv_arcade.content.starter import starter_pack
from mmv_arcade.formats.diagnostics import BadFile, Diagnostic, printable
from mmv_arcade.formats.zips import zipped
from mmv_arcade.profile import packs


@click.group()
def pack() -> None:
    """Make, check, build, install and remove packs."""


@pack.command()
@click.argument("name", metavar="FOLDER")
def new(name: str) -> None:
    """Write a small pack to begin from: three levels, a plant with its own picture, and a template."""
    folder = Path(name)
    try:
        if not name or (os.path.lexists(folder) and not (folder.is_dir() and not any(folder.iterdir()))):
            raise BadFile(Diagnostic(name, "this is here already, and is left as it is; choose another name"))
        write_files(starter_pack(folder.resolve().name), folder)
    except OSError as error:
        raise BadFile(Diagnostic(name, f"cannot be written: {error.strerror}")) from None
    click.echo(printable(f"Wrote {name}. Begin with its {MANIFEST}."), err=True)


@pack.command()
@click.argument("names", metavar="FOLDER|ZIP...", nargs=-1, required=True)
@findings_option
def check(names: tuple[str, ...], as_json: bool) -> None:
    """Report every mistake in a pack's rules, scripts, pictures, levels and texts. Warnings do not fail."""
    print_findings(map(check_pack_named, names), as_json)


@pack.command()
@click.argument("name", metavar="FOLDER")
@click.argument("code", metavar="LANGUAGE")
def translate(name: str, code: str) -> None:
    """Write or update a pack's catalogue for a language, such as es. Its translations are kept."""
    from mmv_arcade.content.catalogue_writing import updated  # Babel is slow to import
    from mmv_arcade.content.pack_texts import sources_of

    if not locale_of(code := normal_code(code)):
        raise click.UsageError(f"{printable(code)} is not a language's code, such as es or zh_Hans.")
    loaded = load_pack(folder := Path(name))
    path = catalogues_in(folder).get(code, folder / FOLDER / f"{code}.po")
    data = updated(path, sources_of(loaded), loaded.id)
    with suppress(OSError):  # writing the file then says why
        path.parent.mkdir(exist_ok=True)
    write_file(str(path), data)
    click.echo(printable(f"Wrote {path}."), err=True)


@pack.command()
@click.argument("name", metavar="FOLDER")
@click.option("--out", required=True, metavar="ZIP", help="The file to write.")
def build(name: str, out: str) -> None:
    """Check a pack, and write it as one ZIP. Hidden files and other ZIPs are left out."""
    files = read_files(source := find_pack(name))
    check_outputs([out])
    refuse_overwriting(out, [source])
    if os.path.isfile(out) and not is_zipped_pack(Path(out)):  # noqa: PTH113
        raise click.UsageError(f"{printable(out)} is not an earlier build; writing it would lose it.")
    files = {
        inside: data for inside, data in files.items() if (source / inside).resolve() != Path(out).resolve()
    }
    if mistakes := check_pack(files, source, lint=False).diagnostics:
        raise BadFile(*mistakes)
    write_file(out, zipped(files))
    click.echo(printable(f"Wrote {out}, with {len(files):,} files."), err=True)


@pack.command()
@click.argument("name", metavar="FOLDER|ZIP")
def install(name: str) -> None:
    """Check a pack and install it, in place of any other version. Progress is kept."""
    click.echo(packs.install(find_pack(name)), err=True)


@pack.command()
@click.argument("pack_id", metavar="ID")
def remove(pack_id: str) -> None:
    """Remove an installed pack. Its saves and replays still open."""
    packs.remove(pack_id)
    click.echo(printable(f"Removed {pack_id}."), err=True)


@pack.command("list")
@click.option("--json", "as_json", is_flag=True, help="Print an array of objects.")
def list_packs(as_json: bool) -> None:
    """List the installed packs. One that is damaged is named on standard error."""
    installed = installed_packs()
    for bad in installed.damaged.values():
        click.echo(bad.diagnostics[0], err=True)
    entries = [
        one.keys.model_dump(include={"id", "name", "version", "author", "description"})
        | {"levels": [level.id for level in one.levels], "path": str(one.folder and one.folder.absolute())}
        for one in installed.packs
    ]
    if as_json:
        click.echo(json.dumps(entries))
    elif entries:
        rows = [(e["id"], e["name"], e["version"], " ".join(e["levels"])) for e in entries]
        print_table(("Id", "Name", "Version", "Levels"), rows)
    else:
        click.echo("No pack is installed.", err=True)

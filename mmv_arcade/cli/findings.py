"""Printing what `level check` and `pack check` find."""

import json
from collections.abc import Iterable, Sequence

import click

from mmv_arcade.content.checking import SourceQuoter
from mmv_arcade.content.pack_checking import check_pack
from mmv_arcade.content.pack_finding import find_pack
from mmv_arcade.content.packs.files import read_files
from mmv_arcade.formats.diagnostics import MAX_SHOWN, BadFile, Diagnostic, printable

Findings = tuple[str, Sequence[Diagnostic], Sequence[Diagnostic]]  # a name, its mistakes and its warnings

findings_option = click.option("--json", "as_json", is_flag=True, help="Also print an array of the findings.")


def check_pack_named(name: str) -> Findings:
    try:
        _, diagnostics, warnings = check_pack(read_files(source := find_pack(name)), source)
    except BadFile as bad:
        return name, bad.diagnostics, []
    return name, diagnostics, warnings


def print_findings(checks: Iterable[Findings], as_json: bool) -> None:
    """Exits 1 if there is any mistake."""
    quoter, found = SourceQuoter(), []
    for name, diagnostics, warnings in checks:
        for diagnostic in diagnostics[:MAX_SHOWN]:
            click.echo("\n".join([str(diagnostic), *quoter.quote(diagnostic)]), err=True)
        for diagnostic in warnings[:MAX_SHOWN]:
            labelled = diagnostic._replace(cause=f"warning: {diagnostic.cause}")
            click.echo("\n".join([str(labelled), *quoter.quote(diagnostic)]), err=True)
        click.echo(_summary(name, len(diagnostics), len(warnings)), err=True)
        found += [
            *(_as_json(one, "mistake") for one in diagnostics),
            *(_as_json(one, "warning") for one in warnings),
        ]
    if as_json:
        click.echo(json.dumps(found))
    if any(diagnostic["kind"] == "mistake" for diagnostic in found):
        raise click.exceptions.Exit(1)


def _summary(name: str, diagnostics: int, warnings: int) -> str:
    if diagnostics > MAX_SHOWN:
        return printable(f"More than {MAX_SHOWN} mistakes in {name}. Mend these first.")
    tally = f"{diagnostics or 'No'} mistake{'s' * (diagnostics != 1)} in {name}"
    return printable(f"{tally}, but {warnings:,} to look at." if warnings else f"{tally}.")


def _as_json(diagnostic: Diagnostic, kind: str) -> dict[str, object]:
    file, cause, line, column, _ = diagnostic
    return {"kind": kind, "file": file, "line": line, "column": column, "message": cause}

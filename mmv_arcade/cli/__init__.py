"""The `mmv-arcade` command. Each subcommand is a module, imported only when it is called."""

import importlib
import io
import os
import sys
from typing import Any

import click

from mmv_arcade.formats.atomic import TooLarge
from mmv_arcade.formats.diagnostics import BadFile
from mmv_arcade.ui.app.launch import Crashed, NoWindow

COMMANDS = (
    "play",
    "run",
    "verify",
    "replay",
    "solve",
    "endless",
    "town",
    "challenge",
    "board",
    "level",
    "pack",
    "rules",
)


def _speed_up_imports() -> None:
    """Turn off start-up work in numpy and pydantic that the game never needs."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # numpy's threads for linear algebra
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")  # a search of every installed package


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(importlib.import_module(f"{__name__}.{cmd_name}"), cmd_name)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        _speed_up_imports()
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")  # a name may not fit the terminal's encoding
        try:
            return super().invoke(ctx)
        except BadFile as bad:
            click.echo(bad, err=True)
            ctx.exit(1)
        except TooLarge as error:
            raise click.ClickException(f"The game's file is not written. {error.strerror}.") from None
        except (NoWindow, Crashed) as error:
            raise click.ClickException(str(error)) from None


@click.group(
    cls=_Commands, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]}
)
@click.version_option(package_name="mmv-arcade")
@click.pass_context
def main(ctx: click.Context) -> None:
    """Makers Valley, a city and power game. With no command, it opens the title screen."""
    if ctx.invoked_subcommand is None:
        from mmv_arcade.cli.play import play

        ctx.invoke(play)

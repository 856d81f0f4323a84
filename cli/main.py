"""The `tapete` command."""

from collections.abc import Callable
from pkgutil import resolve_name

import click

from service.settings import SettingsError

# Each is imported only when called: commands that need no server stay light, and the API
# gets to patch the standard library for gevent before Redis is imported.
COMMANDS = {
    "abandon": "cli.commands.abandon:abandon",
    "api": "cli.commands.api:api",
    "arena": "cli.commands.arena:arena",
    "audit": "cli.commands.audit:audit",
    "export": "cli.commands.transfer:export",
    "import": "cli.commands.transfer:import_",
    "play": "cli.commands.play:play",
    "player": "cli.commands.player:player",
    "referee": "cli.commands.referee:referee",
    "rebuild": "cli.commands.rebuild:rebuild",
    "records": "cli.commands.records:records",
    "replay": "cli.commands.replay:replay",
    "serve": "cli.commands.serve:serve",
    "worker": "cli.commands.worker:worker",
}


class BadSetting(click.ClickException):
    exit_code = 2


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return resolve_name(COMMANDS[cmd_name]) if cmd_name in COMMANDS else None

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except SettingsError as error:
            raise BadSetting(str(error)) from None


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="tapete", message="tapete %(version)s")
@click.pass_obj
def tapete(on_imported: Callable[[], object] | None) -> None:
    """Dedo Cagado, Truco, La Brisca and La Escoba, served over HTTP."""
    if on_imported:
        on_imported()

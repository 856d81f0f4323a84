"""Options, errors and text escaping that the commands share."""

import json
import sys
from contextlib import suppress
from typing import IO, Any

import click

from domain.language import LANGUAGES

language_option = click.option(
    "--lang",
    "language",
    type=click.Choice(LANGUAGES, case_sensitive=False),
    default="en",
    envvar="TAPETE_LANG",
    show_default=True,
    help="The language of sentences and refusals.",
)


def _read_options(
    ctx: click.Context, param: click.Parameter, typed: tuple[str, ...]
) -> dict[str, object] | None:
    options: dict[str, object] = {}
    for pair in typed:
        name, equals, value = pair.partition("=")
        if not equals:
            raise click.BadParameter(f"{pair!r} is not of the form K=V, as in target=15.")
        options[name] = value
        with suppress(ValueError, RecursionError):
            if isinstance(scalar := json.loads(value.lower()), int | None):
                options[name] = scalar
    return options or None


options_option = click.option(
    "--option", metavar="K=V", multiple=True, callback=_read_options, help="One option."
)


def printable(text: str) -> str:
    """Untrusted text with its control characters escaped."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def warn(sentence: str) -> None:
    # `sys.stderr` is looked up each time, since a progress bar replaces it to stay below the text.
    print(printable(sentence), file=sys.stderr)


class Failure(click.ClickException):
    """Ends a command with one sentence, which is already in the reader's language."""

    def show(self, file: IO[Any] | None = None) -> None:
        click.echo(printable(self.message), file, err=True)


class Unusable(Failure):
    """The input could not be fetched or read, so there is no verdict on it."""

    exit_code = 2

"""`tapete referee`: judge rounds that people wrote down."""

import json
import sys
from collections import Counter

import click

from cli.terminal.common import language_option, printable, warn
from domain.language import Language, Phrase, Refusal, Rule, Translator
from domain.referee.transcript import transcript
from domain.referee.verdicts import IllegalMove, UnreadableScript, ValidScript, verdict_on
from service.referee.script_files import MOST_BYTES, split_file

EXIT_CODES = {ValidScript: 0, IllegalMove: 1, UnreadableScript: 2}

_TALLY = Phrase(
    "{all} scripts: {valid} valid, {illegal} with an illegal move, {unreadable} unreadable",
    "{all} guiones. Válidos: {valid}; con una jugada ilegal: {illegal}; ilegibles: {unreadable}",
)


class Unopened(Rule):
    NO_SUCH_FILE = "There is no such file", "No existe ese archivo"
    DIRECTORY = "This is a directory, not a file", "Es un directorio, no un archivo"
    NOT_READ = "The file cannot be read: {why}", "No se puede leer el archivo: {why}"


@click.command()
@click.argument("file", type=click.Path(readable=False, allow_dash=True))
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each script.")
@language_option
def referee(file: str, as_json: bool, language: Language) -> None:
    """Judge rounds that were written down. Needs no server.

    FILE holds one JSON script, a list of them, or one a line; - is standard input. Exits with 0
    if all are valid, 1 if one has an illegal move, and 2 if one is unreadable.

    \b
    {"game": "truco", "hands": ["7o 6o 4c", "3e 2b 12c"],
     "moves": ["0 call envido", "1 accept", "0 play 7o"]}
    """
    translator = Translator(language)
    raw = _read(file)
    scripts = raw if isinstance(raw, Refusal) else split_file(raw)
    if isinstance(scripts, Refusal):
        warn(f"{file}: {scripts.detail(translator)}")
        sys.exit(EXIT_CODES[UnreadableScript])

    tally: Counter[int] = Counter()
    is_several = len(scripts.scripts) > 1
    for number, run in scripts.runs():
        verdict = verdict_on(number, run, translator)
        tally[EXIT_CODES[type(verdict)]] += 1
        if as_json:
            click.echo(json.dumps(verdict.model_dump()))
        else:
            _show(*transcript(number, run, translator), *[""] * is_several)
    if is_several and not as_json:
        counts = {"valid": tally[0], "illegal": tally[1], "unreadable": tally[2]}
        _show(translator.say(_TALLY, {"all": tally.total(), **counts}))
    sys.exit(max(tally))


def _read(file: str) -> bytes | Refusal:
    try:
        with click.open_file(file, "rb") as stream:
            raw: bytes = stream.read(MOST_BYTES + 1)
    except FileNotFoundError:
        return Unopened.NO_SUCH_FILE()
    except IsADirectoryError:
        return Unopened.DIRECTORY()
    except OSError as error:
        return Unopened.NOT_READ(why=error.strerror)
    return raw


def _show(*lines: str) -> None:
    text = "\n".join(map(printable, lines))
    click.echo(text.encode(sys.stdout.encoding, "backslashreplace"))

"""`tapete records`: download many games at once."""

import re
import signal
import sys
from collections.abc import Iterable, Iterator
from itertools import chain

import click
import httpx

from cli.client import Client, server_option
from cli.files.export_file import ExportFile, Write
from cli.files.player_file import given_token, reader_token
from cli.terminal.common import Failure, Unusable, language_option, warn
from cli.terminal.progress import progress
from domain.language import Language, Phrase, Translator

_DOWNLOADING = Phrase("Downloading", "Descargando")
_DOWNLOADED = Phrase("Records downloaded: {count}.", "Actas descargadas: {count}.")
_LEFT_OUT = Phrase(
    "The server cannot read these tables, so they are missing: {tables}",
    "El servidor no puede leer estas mesas, así que faltan: {tables}",
)
_CUT = Phrase(
    "The download was cut short, so no file was saved, and what was piped is incomplete."
    " Run the command again.",
    "La descarga se cortó, así que no se guardó ningún archivo, y lo enviado por una tubería está"
    " incompleto. Repite la orden.",
)
_NOT_WRITTEN = Phrase("{file} cannot be written: {why}.", "No se puede escribir {file}: {why}.")


@click.command()
@click.argument("file", type=click.Path(readable=False, allow_dash=True), default="-")
@click.option("--game", metavar="GAME", help="One game.")
@click.option("--status", metavar="finished|abandoned", help="How the table ended.")
@click.option("--rules", metavar="house|traditional", help="The preset.")
@click.option("--seats", metavar="N", help="How many seats the table has.")
@click.option("--player", metavar="NAME", help="A whole name, in any letter case.")
@click.option("--name", help="The start of any word of a name, whatever its case and accents.")
@click.option("--player-id", metavar="ID", help="A registered player's id.")
@click.option("--reference", help="The table's reference, exactly as it was given.")
@click.option("--club", metavar="ID", help="A club's tables. Its members get the private ones too.")
@click.option("--tournament", metavar="ID", help="A tournament's tables, likewise.")
@click.option("--since", metavar="TIME", help="Created at or after this ISO 8601 time or date.")
@click.option("--until", metavar="TIME", help="Created by this time or date.")
@click.option("--ended-since", metavar="TIME", help="Ended at or after this time.")
@click.option("--ended-until", metavar="TIME", help="Ended by this time or date.")
@click.option("--limit", metavar="N", help="Only the newest N.")
@click.option("--cases", flag_value="true", help="Case files, which add disputes and rulings.")
@server_option
@language_option
def records(file: str, server: str, language: Language, **filters: str | None) -> None:
    """Write the records of ended tables, one a line, to FILE or to standard output.

    A name that ends in .gz is compressed. TAPETE_TOKEN holds the operator's token, or a player's.
    Without it, --club and --tournament ask as the player that is saved here.
    Exits with 1 if the download is refused, is cut short or lacks a damaged table, and with 2 if
    FILE cannot be written.
    """
    if file == "-" and sys.stdout.isatty():
        raise click.UsageError("Name the FILE to write, or pipe the records.")
    # SIGTERM raises as Ctrl-C does, so that the partial file is deleted.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    translator = Translator(language)
    client = Client(server, translator, warn)
    is_of_club = filters["club"] or filters["tournament"]
    client.token = reader_token(client, translator) if is_of_club else given_token()
    asked = {name: value for name, value in filters.items() if value is not None}
    left_out: list[str] = []
    try:
        with ExportFile(file).opened() as write:
            chunks = client.records(asked | {"trailer": "true"})
            # Fetch the first chunk now, so that a refusal is printed with no progress bar.
            chunks = chain([next(chunks, b"")], chunks)
            written = _write_lines(chunks, write, left_out)
            with progress(translator.say(_DOWNLOADING, {}), written) as lines:
                count = sum(1 for _ in lines)
    except (httpx.RequestError, EOFError):
        raise Failure(translator.say(_CUT, {})) from None
    except UnicodeEncodeError:
        raise click.UsageError("A filter holds bytes that are not text.") from None
    except BrokenPipeError:
        raise
    except OSError as error:
        facts = {"file": file, "why": error.strerror}
        raise Unusable(translator.say(_NOT_WRITTEN, facts)) from None
    warn(translator.say(_DOWNLOADED, {"count": count}))
    if left_out:
        raise Failure(translator.say(_LEFT_OUT, {"tables": " ".join(left_out)}))


def _write_lines(chunks: Iterable[bytes], write: Write, left_out: list[str]) -> Iterator[None]:
    """Yield once a record. A proxy can hide a cut, so the trailer must come and count them all."""
    count, unfinished = 0, bytearray()
    for chunk in chunks:
        unfinished += chunk
        if b"\n" not in chunk:
            continue
        *lines, unfinished = unfinished.split(b"\n")
        for line in lines:
            if end := re.fullmatch(rb'{"end":true,"records":%d(,"left_out":.*|)}' % count, line):
                left_out += [each.decode() for each in re.findall(b"[0-9a-f]{24}", end[1])]
                return
            if line.startswith(b'{"end":'):
                raise EOFError
            write(bytes(line) + b"\n")
            count += 1
            yield
    raise EOFError

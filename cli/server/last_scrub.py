"""Finishing the scrub of a data folder as its server stops."""

from contextlib import closing
from functools import partial

import click

from cli.server.append_only_file import stale_files
from cli.server.data_folder import DataFolder
from service.errors import OUTAGES
from service.ops.probe import Probe
from service.settings import Settings
from service.store.pairing import Pairing
from service.store.redis.archiving import Archiving
from service.store.redis.connection import clients_for


def finish_scrub(folder: DataFolder, settings: Settings) -> None:
    """Call this while the folder's Redis still runs, and nothing else does."""
    try:
        with closing(Pairing(settings, Archiving(clients_for(settings)[0]))) as database:
            ids = Probe(lambda: database.required().scrubbing.pending()).answer()
        if ids:
            from service.projections.scrubber import Scrubber  # Slow to import, and seldom needed.
            from service.wiring import Service

            with closing(Service(settings)) as service:
                stale = partial(stale_files, folder.redis.folder)
                service.make(Scrubber, stale_files=stale).scrub(ids)
    except OUTAGES as outage:
        click.echo(f"Erased names stay in {folder.path} until the next start: {outage}", err=True)

"""A record's game, to replay with no server."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from cli.files.evidence import evidence_in
from cli.terminal.common import Failure, Unusable, warn
from cli.terminal.replay_steps import History
from domain.disputes.effects import as_ruled
from domain.disputes.state import Docket
from domain.games import GAMES_BY_VERSION
from domain.language import Language, Phrase, Translator
from domain.table.chain import HashedCommit
from domain.table.events import TableCreated
from domain.table.seating import no_such_seat
from domain.table.state import Table, evolve
from domain.table.view import View, Viewer, naming_translator, view
from service.audit.records import Document, commits_in
from service.audit.report import audit
from service.errors import DECODING_ERRORS
from service.queries.narration import ToldEvent, events_in
from service.queries.scenes import Scenes

_FAILS_ITS_AUDIT = Phrase(
    "Warning: this record fails its audit, so the game may not have gone like this. {why}."
    " `tapete audit` says more.",
    "Aviso: esta acta no supera su auditoría, así que la partida pudo no ser así. {why}."
    " `tapete audit` da más detalles.",
)
_DAMAGED = Phrase(
    "{file}: The record is too damaged to replay. {why}. `tapete audit` says more.",
    "{file}: El acta está demasiado dañada para repasarla. {why}. `tapete audit` da más detalles.",
)


class RecordedHistory:
    def __init__(
        self, record: Document, docket: Docket, viewer: Viewer, language: Language
    ) -> None:
        self._commits = list(commits_in(record))
        self._tables = list(_tables_after(self._commits))
        self._docket, self._viewer, self._language = docket, viewer, language
        if isinstance(viewer, int) and (refusal := no_such_seat(self._tables[-1], viewer)):
            raise Failure(refusal.detail(Translator(language)))

    def events(self) -> Iterable[ToldEvent]:
        last = self._tables[-1]
        translator = naming_translator(last, self._language)
        return events_in(last.game, self._commits, self._viewer, translator, scenes=Scenes(last))

    def view_at(self, seq: int) -> View:
        index = bisect_left(self._tables, seq, key=lambda table: table.seq)
        table = self._tables[index]
        shown = view(table, self._viewer, self._commits[index].hash)
        return as_ruled(shown, table, self._docket, {})


@contextmanager
def recorded_history(file: str, viewer: Viewer, translator: Translator) -> Iterator[History]:
    """Replay inside this block, since damage may show only when a step is drawn."""
    evidence = evidence_in(file, translator)
    checks = audit(evidence, translator.language).checks
    failures = sorted((each for each in checks if each.ok is False), key=lambda each: each.seq or 0)
    facts = {"file": file, "why": failures[0].detail if failures else ""}
    try:
        docket = evidence.docket or Docket()
        history = RecordedHistory(evidence.record, docket, viewer, translator.language)
        if failures:
            warn(translator.say(_FAILS_ITS_AUDIT, facts))
        yield history
    except DECODING_ERRORS:
        if not failures:
            raise
        raise Unusable(translator.say(_DAMAGED, facts)) from None


def _tables_after(commits: list[HashedCommit]) -> Iterator[Table]:
    # Building a table takes memory for each seat that the first event claims.
    created = commits[0].commit.events[0]
    if not isinstance(created, TableCreated) or (
        created.seats not in GAMES_BY_VERSION[created.game, created.rules_version].seat_counts
    ):
        raise ValueError("The first event opens no table")
    table = None
    for hashed in commits:
        table = evolve(table, hashed.commit)
        if table.seq != hashed.seq:
            raise ValueError(f"Event {hashed.first_seq} is out of place")
        yield table

"""Writing every table to an export, one at a time, while play goes on."""

from collections.abc import Callable, Iterator

from domain.times import stamp
from service.errors import DECODING_ERRORS, CorruptTableError, RefusedError
from service.store import notes
from service.store.entries import TableData
from service.transfer.lines import Header, TableLine, Trailer, written
from service.transfer.validation import validated
from service.wiring import Service


def export(
    service: Service, ids: list[str], write: Callable[[bytes], object]
) -> Iterator[str | CorruptTableError]:
    """Yields each table's id once it is written, or why it was left out."""
    header = Header(
        at=stamp(service.now()),
        expected_tables=len(ids),
        public_keys=service.keyring.published(),
        naming_key=service.keyring.existing_naming_key(),
    )
    write(written(header))
    queue, known, left_out = [*ids], {*ids}, []
    deleted = 0
    for table_id in queue:
        try:
            data = service.reader.whole(table_id)
            write(_line_for(data))
        except CorruptTableError as corruption:
            left_out.append(table_id)
            yield corruption
            continue
        except RefusedError:
            deleted += 1
            continue
        # One that was opened after the ids were listed must come too, or this would point nowhere.
        rematch = notes.rematch_in([notes.NOTE.validate_json(note) for note in data.notes])
        if rematch and rematch not in known and service.reader.first_existing([rematch]):
            known.add(rematch)
            queue.append(rematch)
        yield table_id
    write(written(Trailer(tables=len(queue) - len(left_out) - deleted, left_out=left_out)))


def _line_for(data: TableData) -> bytes:
    validated(data)
    try:
        return written(TableLine.of(data))
    except DECODING_ERRORS as error:
        raise CorruptTableError(data.table_id, "its entries are malformed") from error

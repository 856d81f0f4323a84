"""What is saved for each table: receipts and notices for an audit, and what resumes a seat."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import NamedTemporaryFile, TemporaryFile

from pydantic import Field

from cli.client import TOKEN_FORM, is_loopback
from cli.terminal.common import Failure
from domain.disputes.receipts import AnyReceipt
from domain.language import Phrase, Translator
from domain.model import Model

# By a receipt's purpose.
_FILE_NAMES = {"receipt": "receipts", "notice": "notices", "disputes": "disputes"}
_DOUBTED = "doubted"

_NOT_AN_ID = Phrase(
    "{id:quoted} is not a table's id, which is 24 hexadecimal digits.",
    "{id:quoted} no es el identificador de una mesa, que son 24 cifras hexadecimales.",
)
_UNUSABLE = Phrase(
    "Seats and receipts cannot be kept in {folder}: {why}. XDG_STATE_HOME names another place.",
    "No se pueden guardar asientos ni recibos en {folder}: {why}."
    " XDG_STATE_HOME indica otro lugar.",
)
_DAMAGED = Phrase(
    "{file} is damaged, so its seat cannot be resumed. Delete it to go on without that seat.",
    "{file} está dañado, así que no se puede retomar su asiento. Bórralo para seguir sin él.",
)


class SavedSeat(Model):
    server: str = Field(pattern=r"^https?://[!-~]+$")
    table: str
    commitment: str
    seat: int
    name: str
    token: str = Field(repr=False, pattern=TOKEN_FORM)
    player: str | None = None
    host_token: str | None = Field(default=None, repr=False, pattern=TOKEN_FORM)
    invitation: str | None = Field(default=None, repr=False, pattern=TOKEN_FORM)
    # The private key that signs this seat's commands. A seat saved by 1.0.0 has none.
    seed: str | None = Field(default=None, repr=False, pattern=r"^[0-9a-f]{64}$")

    def is_at(self, server: str) -> bool:
        """Whether the token may be sent there. All loopback addresses count as one server."""
        return server == self.server or (is_loopback(server) and is_loopback(self.server))


def state_folder() -> Path:
    chosen = Path(os.environ.get("XDG_STATE_HOME", ""))
    # The XDG specification has a relative path ignored.
    return (chosen if chosen.is_absolute() else Path.home() / ".local/state") / "tapete"


def is_table_id(text: str) -> bool:
    return re.fullmatch(r"[0-9a-f]{24}", text) is not None


def table_named_by(typed: str) -> str | None:
    """The table id, or None for a file name. A file named like a table is given as ./NAME."""
    return table if is_table_id(table := typed.strip().lower()) else None


def read_table_id(typed: str, translator: Translator) -> str:
    """An id goes into paths and URLs, so its form is checked."""
    if (table := table_named_by(typed)) is None:
        raise Failure(translator.say(_NOT_AN_ID, {"id": typed}))
    return table


def find_receipts(table: str) -> list[Path]:
    """The files of the receipts and notices saved for this table, one JSON object a line."""
    return _existing(table, _FILE_NAMES.values())


def find_doubted(table: str) -> list[Path]:
    """The file of those that were not for what was sent. They are evidence, but not our own."""
    return _existing(table, [_DOUBTED])


def _existing(table: str, names: Iterable[str]) -> list[Path]:
    files = (_receipts_file(table, name) for name in names)
    return [file for file in files if file.is_file()] if is_table_id(table) else []


def check_writable(translator: Translator) -> None:
    with catch_os_errors(translator):
        state_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        TemporaryFile(dir=state_folder()).close()


def save_private(path: Path, content: Model, translator: Translator) -> None:
    """Write the file atomically, readable only by its owner."""
    with catch_os_errors(translator), NamedTemporaryFile(dir=path.parent, delete=False) as file:
        file.write(content.model_dump_json().encode() + b"\n")
        file.flush()
        os.fsync(file.fileno())
        Path(file.name).replace(path)


class SeatFiles:
    """One table's files. Only their owner can read them."""

    def __init__(self, table: str, translator: Translator) -> None:
        self._table = read_table_id(table, translator)
        self._translator = translator

    def add_receipt(self, receipt: AnyReceipt, *, is_own: bool) -> None:
        path = _receipts_file(self._table, _FILE_NAMES[receipt.purpose] if is_own else _DOUBTED)
        with catch_os_errors(self._translator), open(path, "a+b", opener=_open_private) as file:
            # A line that a full disk cut short must not run into the next one.
            is_truncated = file.tell() > 0 and os.pread(file.fileno(), 1, file.tell() - 1) != b"\n"
            file.write(b"\n" * is_truncated + receipt.model_dump_json().encode() + b"\n")
            file.flush()
            os.fsync(file.fileno())

    def save_seat(self, saved: SavedSeat) -> None:
        save_private(self._seat_file(saved.seat), saved, self._translator)

    def forget_seat(self, seat: int) -> None:
        with catch_os_errors(self._translator):
            self._seat_file(seat).unlink(missing_ok=True)

    def seats(self) -> list[SavedSeat]:
        """The saved seats. There are several where friends share an account."""
        with catch_os_errors(self._translator):
            files = sorted(state_folder().glob(f"{self._table}.seat-*.json"))
            return [self._read_seat(file) for file in files]

    def _read_seat(self, file: Path) -> SavedSeat:
        try:
            return SavedSeat.model_validate_json(file.read_bytes(), extra="ignore")
        except ValueError:
            raise Failure(self._translator.say(_DAMAGED, {"file": file})) from None

    def _seat_file(self, seat: int) -> Path:
        return state_folder() / f"{self._table}.seat-{seat}.json"


def _receipts_file(table: str, name: str) -> Path:
    return state_folder() / f"{table}.{name}.jsonl"


def _open_private(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)


@contextmanager
def catch_os_errors(translator: Translator) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        facts = {"folder": state_folder(), "why": error.strerror}
        raise Failure(translator.say(_UNUSABLE, facts)) from None

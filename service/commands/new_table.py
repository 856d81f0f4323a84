"""Opening tables: new ones, and rematches."""

import secrets
from typing import Any

from domain.chance import commitment_to
from domain.games import find_game
from domain.malformed import not_a_choice
from domain.table.decide import open_table
from domain.table.events import TableCreated
from domain.table.view import View, view
from domain.times import stamp
from service.commands.add_note import add_note
from service.commands.requests import NewTable
from service.commands.write import MOST_ATTEMPTS, append, require_replicated
from service.digests import keyed_digest
from service.errors import Conflict, Invalid, RefusedError, Unavailable, or_raise
from service.ops.limits import count_bot_table
from service.players.callers import Caller, long_key
from service.players.policy import access_to
from service.store.entries import Private
from service.store.folding import StoredTable
from service.store.notes import RematchOpened, rematch_in
from service.wiring import Service

# The options that make a game longer.
_LENGTHS = ("target", "rounds")


def create(service: Service, caller: Caller, request: NewTable) -> View:
    terms = _terms(service, request)
    # Nobody has a seat yet, so a token proves nothing here and cannot excuse a short key.
    key = long_key(Caller(idempotency_key=caller.idempotency_key))
    seed = (
        keyed_digest(service.keyring.naming_key(), "table", key) if key else secrets.token_hex(32)
    )
    opened = _open(service, caller, _candidate_ids(service, seed), terms, {}, is_new=not key)
    charter = dict(opened.table.charter)
    if any(charter[name] != value for name, value in terms.items()):
        raise RefusedError(Invalid.KEY_REUSED())
    return view(opened.table, None)


def rematch(service: Service, caller: Caller, table_id: str) -> View:
    old = service.tables.load(table_id)
    access_to(old, caller).require_seat()
    if not old.table.closing:
        raise RefusedError(Conflict.NOT_ENDED())
    kept = [
        token if seat.occupancy is not None else None
        for seat, token in zip(old.table.seats, old.secrets.tokens, strict=True)
    ]
    terms = old.table.charter.model_dump(
        exclude={"table", "commitment", "max_events", "reference"}
    ) | {
        "rematch_of": table_id,
        "kept": tuple(seat for seat, token in enumerate(kept) if token),
    }
    # Derived, so that all who ask, and one who asks again after a crash, reach the same table.
    new_id = table_id[:2] + keyed_digest(bytes.fromhex(old.secrets.pepper), "rematch")[:22]
    _open(service, caller, [new_id], terms, {"kept": kept}, is_new=False)
    note = RematchOpened(at=stamp(service.now()), table=new_id)
    add_note(service, table_id, lambda notes: None if rematch_in(notes) else note)
    return view(service.tables.load(new_id).table, None)


def _terms(service: Service, request: NewTable) -> dict[str, Any]:
    """All of a charter that follows from the request."""
    game = or_raise(find_game(request.game))
    options = or_raise(game.resolve(request.rules, request.seats, request.options)).model_dump()
    for name in _LENGTHS:
        if isinstance(options.get(name), int) and options[name] > service.settings.max_target:
            raise RefusedError(Invalid.OVER_LIMIT(what=name, limit=service.settings.max_target))
    seats = [str(seat) for seat in range(request.seats)]
    if strangers := [seat for seat in request.bots if seat not in seats]:
        raise RefusedError(not_a_choice("A seat in bots", strangers[0], seats))
    return {
        "game": game.name,
        "rules": request.rules,
        "rules_version": game.version,
        "options": options,
        "seats": request.seats,
        "bots": tuple(request.bots.get(seat) for seat in seats),
        "turn_ms": _milliseconds(request.turn_seconds),
        "bot_delay_ms": _milliseconds(request.bot_delay),
        "listed": request.listed,
        "rematch_of": None,
        "kept": (),
        "reference": request.reference,
    }


def _milliseconds(seconds: float | None) -> int | None:
    return None if seconds is None else round(seconds * 1000)


def _candidate_ids(service: Service, digits: str) -> list[str]:
    """The id on its own shard, and then on every other, where it was if shards have been added."""
    shards = service.redis_client.shards
    home = int(digits[-8:], 16) % len(shards)
    return [shard + digits[:22] for shard in (*shards[home:], *shards[:home])]


def _open(
    service: Service,
    caller: Caller,
    ids: list[str],
    terms: dict[str, Any],
    private: Private,
    *,
    is_new: bool,
) -> StoredTable:
    """The table just after its creation, whether that is now, or was earlier under any of `ids`."""
    secret = secrets.token_bytes(32)
    charter = TableCreated(
        table=ids[0],
        commitment=commitment_to(secret),
        max_events=service.settings.max_events,
        **terms,
    )
    private = private | {"secret": secret.hex(), "pepper": secrets.token_hex(32)}
    for _ in range(MOST_ATTEMPTS):
        removals = "" if is_new else service.archiving.removals(ids[0])
        if existing := None if is_new else service.reader.first_existing(ids):
            opened = service.tables.at(existing, 1)
            require_replicated(service, opened)
            return opened
        if all(charter.bots):
            count_bot_table(service, caller.address, ids[0])
        commit = open_table(charter, secret, service.now())
        outcome, opened = append(service, ids[0], None, commit, private, removals)
        if outcome == "appended":
            return opened
    raise RefusedError(Unavailable.TABLE_BUSY())

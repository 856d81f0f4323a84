"""The worker's side of a hint."""

from service.advice.hints import Hints, StoredHint
from service.store.tables import Tables
from worker.advice.adviser import preferred
from worker.advice.sentences import hint_sentence
from worker.turns import observe


def give_hint(tables: Tables, hints: Hints, table_id: str, seat: int, seq: int) -> None:
    stored = tables.at(table_id, seq).state
    table = stored.table
    best = preferred(observe(tables, stored, seat, on_turn=seat in table.to_act))
    advice = (best.model_dump(mode="json"), hint_sentence(table, seat, best)) if best else None
    hints.publish(stored, seat, StoredHint(advice=advice))

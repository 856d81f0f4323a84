"""The worker's side of a hint."""

from service.advice.hints import Hints, StoredHint
from service.store.tables import Tables
from worker.advice.adviser import preferred
from worker.advice.sentences import hint_sentence, reason_sentence
from worker.turns import observe


def give_hint(tables: Tables, hints: Hints, table_id: str, seat: int, seq: int) -> None:
    stored = tables.at(table_id, seq).state
    table = stored.table
    observation, advice = observe(tables, stored, seat, on_turn=seat in table.to_act), None
    if best := preferred(observation):
        sentence, reason = hint_sentence(table, seat, best), reason_sentence(observation, best)
        advice = best.model_dump(mode="json"), sentence, reason
    hints.publish(stored, seat, StoredHint(advice=advice))

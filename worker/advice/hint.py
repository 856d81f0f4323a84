"""The worker's side of a hint."""

from service.advice.hints import StoredHint, publish_hint
from service.wiring import Service
from worker.advice.adviser import preferred
from worker.advice.sentences import hint_sentence
from worker.turns import observe


def give_hint(service: Service, table_id: str, seat: int, seq: int) -> None:
    stored = service.tables.at(table_id, seq)
    table = stored.table
    best = preferred(observe(service, stored, seat, on_turn=seat in table.to_act))
    advice = (best.model_dump(mode="json"), hint_sentence(table, seat, best)) if best else None
    publish_hint(service, stored, seat, StoredHint(advice=advice))

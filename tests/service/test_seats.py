from service.commands import seats
from tests.support.refusals import refused


def test_a_table_takes_only_so_many_comings_and_goings(rig, monkeypatch):
    monkeypatch.setattr(seats, "MOST_EVENTS_BEFORE_THE_START", 4)
    table_id = rig.create()
    for _ in range(2):
        player = rig.join(table_id)
        seats.leave(rig.service, player.caller, table_id, player.seat)
    with refused("too_many_joins"):
        rig.join(table_id)

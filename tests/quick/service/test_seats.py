from domain.table.view import view
from service.commands import seats
from tests.support.refusals import refused


def test_the_answer_to_a_move_is_the_movers_view_and_a_receipt(rig):
    _, players = rig.start()
    mover = rig.to_move(players)
    answer = mover.act()
    stored = rig.another_process().tables.load(mover.table_id)
    assert answer.receipt.hash == stored.hash
    seen = view(stored.table, mover.seat).model_copy(update={"hash": stored.hash})
    assert answer.model_copy(update={"receipt": None}) == seen


def test_a_table_takes_only_so_many_comings_and_goings(rig, monkeypatch):
    monkeypatch.setattr(seats, "MOST_EVENTS_BEFORE_THE_START", 4)
    table_id = rig.create()
    for _ in range(2):
        player = rig.join(table_id)
        rig.service.seats.leave(player.caller, table_id, player.seat)
    with refused("too_many_joins"):
        rig.join(table_id)

from tests.support.client import Client, ok


def test_a_seat_that_a_bot_holds_can_be_taken_back(server):
    # With this delay, the game stands still once a bot holds the seat that is due.
    table = Client(server.url).start(turn_seconds=0.1, bot_delay=600, options={})
    seat, *_ = table.wait_for(lambda view: view["away"])["away"]
    view = ok(table.players[seat].post(f"/seats/{seat}/return"))
    assert (seat in view["away"], view["seats"][seat]["bot"]) == (False, None)
    ok(table.players[seat].post("/resignation"))

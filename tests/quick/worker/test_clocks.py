from service.settings import DAY
from tests.support.rig import Rig


def clock_moves(rig, table_id):
    return [name for actor, name in rig.events(table_id) if actor == "clock"]


def test_a_seat_that_runs_out_has_a_move_played_for_it_by_the_clock(rig):
    table_id, _ = rig.start(turn_seconds=10)
    rig.wait(9.999)
    rig.work()
    assert clock_moves(rig, table_id) == []
    rig.wait(0.001)
    rig.work()
    assert clock_moves(rig, table_id) == ["card_played"]


def test_a_move_in_time_starts_the_clock_again(rig):
    table_id, players = rig.start(turn_seconds=10)
    for _ in range(3):
        rig.wait(6)
        rig.work()
        rig.play(players, moves=1)
    assert clock_moves(rig, table_id) == []


def test_after_three_in_a_row_a_bot_holds_the_seat_until_its_player_returns(rig):
    table_id, (absent, present) = rig.start(turn_seconds=10)
    while not rig.view(table_id).away:
        rig.play([present])
        rig.wait(10)
        rig.work()
    assert len(clock_moves(rig, table_id)) == 3
    assert rig.view(table_id).seats[absent.seat].bot == "basic"
    rig.play([present])
    rig.work()
    assert ("bot", "card_played") in rig.events(table_id)
    back = rig.service.seats.resume(absent.caller, table_id, absent.seat)
    assert (back.away, back.seats[absent.seat].bot) == ((), None)


def test_the_clock_plays_a_whole_dedo_cagado_turn(rig):
    table_id, _ = rig.start("dedo_cagado", turn_seconds=10)
    rig.wait(10)
    rig.work()
    *discards, last = clock_moves(rig, table_id)
    assert (set(discards), last) == ({"pair_discarded"}, "card_drawn")
    assert rig.view(table_id).away == ()


def test_a_deadline_survives_a_restart(rig):
    table_id, _ = rig.start(turn_seconds=10)
    rig.work()
    rig.wait(5)
    rig.restart_follower()
    rig.api_since = rig.time
    rig.wait(5)
    rig.work()
    assert clock_moves(rig, table_id) == ["card_played"]


def test_a_deadline_that_passed_while_the_workers_were_down_is_extended(rig):
    table_id, _ = rig.start(turn_seconds=10)
    rig.work()
    rig.wait(60)
    rig.restart_follower()
    rig.work()
    assert rig.events(table_id)[-1] == ("table", "deadline_extended")
    rig.wait(10)
    rig.work()
    assert clock_moves(rig, table_id) == ["card_played"]


def test_no_turn_is_lost_while_the_api_is_down(rig):
    table_id, _ = rig.start(turn_seconds=10)
    rig.wait(9)
    rig.time += 60_000
    rig.work()
    assert rig.view(table_id).turn == 1
    rig.api_since = rig.time
    rig.wait(3)
    rig.work()
    assert rig.events(table_id)[-1] == ("table", "deadline_extended")


def outage(rig, seconds):
    rig.wait(0)
    rig.api_since = rig.time = rig.time + seconds * 1000
    rig.restart_follower()
    rig.wait(0)


def test_an_outage_that_took_much_of_a_turn_restarts_its_clock_once(rig):
    table_id, _ = rig.start(turn_seconds=30)
    rig.wait(5)
    outage(rig, 24)
    rig.wait(1)
    rig.work()
    assert rig.events(table_id)[-1] == ("table", "deadline_extended")
    rig.wait(30)
    rig.work()
    assert clock_moves(rig, table_id) == ["card_played"]


def test_short_outages_give_back_only_the_time_that_they_took(rig):
    table_id, _ = rig.start(turn_seconds=600)
    for _ in range(3):
        rig.wait(100)
        outage(rig, 10)
    rig.wait(299)
    rig.work()
    assert clock_moves(rig, table_id) == []
    rig.wait(3)
    rig.work()
    assert clock_moves(rig, table_id) == ["card_played"]
    assert ("table", "deadline_extended") not in rig.events(table_id)


def test_an_outage_does_not_count_towards_abandoning_a_table(rig):
    table_id = rig.create()
    outage(rig, 2 * DAY)
    rig.work()
    assert rig.service.indexes.claim_due(rig.time + DAY * 1000 - 1, 0) == []
    assert rig.view(table_id).status == "waiting"
    rig.wait(DAY)
    rig.work()
    assert rig.view(table_id).status == "abandoned"


def test_bots_play_at_a_table_whose_history_lies_in_the_future(rig):
    table_id = rig.create(bots={"0": "basic", "1": "basic"}, bot_delay=1, options={"target": 1})
    rig.time -= 600_000
    rig.work()
    assert rig.view(table_id).status == "finished"


def test_a_table_left_waiting_for_a_day_is_abandoned(rig):
    table_id = rig.create()
    rig.wait(DAY - 1)
    rig.work()
    assert rig.view(table_id).status == "waiting"
    rig.wait(1)
    rig.work()
    assert rig.view(table_id).status == "abandoned"


def test_a_table_is_abandoned_a_week_after_its_last_move(rig):
    table_id, players = rig.start()
    rig.work()
    rig.wait(6 * DAY)
    rig.play(players, moves=1)
    rig.wait(7 * DAY - 1)
    rig.work()
    assert rig.view(table_id).status == "playing"
    rig.wait(1)
    rig.work()
    assert rig.view(table_id).status == "abandoned"
    assert rig.service.indexes.claim_due(2 * rig.time, 0) == []


def test_a_table_that_reaches_its_limit_on_events_is_abandoned(rig, redis_url):
    short = Rig(redis_url, max_events=30)
    table_id = short.create(bots={"0": "basic", "1": "basic"})
    short.work()
    assert short.view(table_id).status == "abandoned"
    assert 30 < short.view(table_id).seq <= 34


def test_in_a_duel_the_clock_moves_only_for_its_two_seats(rig):
    terms = {"rules": "traditional", "options": {"pica_pica": True}, "turn_seconds": 10}
    table_id, players = rig.start("truco", 6, **terms)

    def duels():
        return rig.events(table_id).count(("table", "duel_started"))

    while not duels():
        assert rig.play(players, moves=1)
    mano, timed_out = rig.view(table_id).to_act[0], set()
    while duels() == 1:
        timed_out.update(rig.view(table_id).to_act)
        rig.wait(10)
        rig.work()
    assert timed_out == {mano, (mano + 3) % 6}
    assert clock_moves(rig, table_id)
    assert rig.view(table_id).to_act == ((mano + 1) % 6,)

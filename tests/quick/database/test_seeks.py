"""Seeking a game with anyone: who is matched, and what happens when a match fails."""

import logging
from contextlib import suppress
from unittest.mock import patch

import pytest
from redis.exceptions import ConnectionError as RedisConnectionError

from service.commands.seek_groups import groups
from service.commands.seeks import NewSeek, SeekQuery
from service.players.callers import Caller
from service.store.profile import Profile
from service.store.seek import Seek, Terms
from tests.support.client import Table, ok, refusal
from tests.support.refusals import refused

TRUCO = {"game": "truco", "seats": 2}
KEY = {"Idempotency-Key": "a key that nobody could guess"}


class Seeker:
    """It makes its seek without running the workers, so that a test says when they run."""

    def __init__(self, club, member=None, **terms):
        self.club, self.token, self.seeks = club, member and member.token, club.service.seeks
        club.wait(0.001)
        self.id = self.seeks.create(Caller(self.token), NewSeek(**TRUCO | terms)).id

    def ask(self):
        return self.seeks.get(Caller(), self.id, SeekQuery())

    def sit(self):
        seek = self.ask()
        table = Table(self.club.client, seek.table)
        return table.join(None if self.token else "guest", self.token, invitation=seek.invitation)


def statuses(*seekers):
    return [each.ask().status for each in seekers]


def matched(club, count=2):
    seekers = [Seeker(club, seats=count) for _ in range(count)]
    club.work()
    return seekers


def change_profile(club, member, **fields):
    profile = club.service.profiles.find(member.id)
    club.service.profiles.publish([profile.model_copy(update=fields | {"version": 99})])


def test_a_guest_and_a_player_meet_at_a_private_table_with_a_clock(club):
    first = ok(club.client.post("/v1/seeks", json=TRUCO | {"game": " Truco"}))
    assert (first["status"], first["waiting"], first["table"]) == ("waiting", 1, None)
    apart = [Seeker(club, seats=4), Seeker(club, seats=4), Seeker(club, rules="traditional")]
    player = Seeker(club, club.member())
    club.work()
    seek = ok(club.client.get(f"/v1/seeks/{first['id']}", params={"wait": 30}))
    table = club.table(seek["table"])
    assert refusal(table.get()) == (404, "no_such_table")
    assert seek["invitation"] != player.ask().invitation
    player.sit()
    view = table.join(invitation=seek["invitation"]).view()
    assert (view["status"], view["private"], view["turn_seconds"]) == ("playing", True, 60)
    assert [each.ask().waiting for each in apart] == [2, 2, 1]
    club.later(40)
    assert player.ask().table == table.id
    assert refusal(club.client.delete(f"/v1/seeks/{player.id}")) == (409, "already_started")


def test_a_bad_seek_is_refused_at_once_and_no_id_is_logged(open_club, caplog):
    club = open_club(max_seeks=1, max_target=20)

    def post(headers=None, **terms):
        return club.client.post("/v1/seeks", json=TRUCO | terms, headers=headers)

    for terms in ({"seats": 3}, {"game": "mus"}, {"rules": "mine"}, {"rules": "traditional"}):
        assert post(**terms).status_code == 422
    assert refusal(post(rated=True)) == (401, "not_a_player")
    assert refusal(post({"Idempotency-Key": "short"})) == (422, "key_too_short")
    seek = ok(post(KEY))
    assert ok(post(KEY)) == seek
    assert refusal(post(KEY, seats=4)) == (422, "key_reused")
    assert refusal(post()) == (429, "too_many_seeks")
    path = f"/v1/seeks/{seek['id']}"
    with caplog.at_level(logging.INFO, "tapete"):
        assert [club.client.delete(path).status_code for _ in range(2)] == [204, 204]
        assert refusal(club.client.get(f"{path}0")) == (404, "no_such_seek")
    assert {each.fields["path"] for each in caplog.records} == {"/v1/seeks/<id>"}
    assert ok(post(KEY))["status"] == "expired"
    assert ok(post())["waiting"] == 1
    assert seek["id"] not in club.all_that_is_stored()


def test_a_player_meets_neither_itself_nor_one_across_a_block_nor_one_who_is_banned(club):
    ana, beto, caro, dani = map(club.member, ("Ana", "Beto", "Caro", "Dani"))
    phone, laptop = Seeker(club, ana), Seeker(club, ana.other_device())
    blocked, banned, erased = Seeker(club, beto), Seeker(club, caro), Seeker(club, dani)
    change_profile(club, ana, blocks=(beto.id,))
    change_profile(club, caro, banned=True)
    change_profile(club, dani, name=None)
    club.work()
    assert statuses(phone, laptop, blocked, banned, erased) == ["waiting"] * 3 + ["expired"] * 2
    guest = Seeker(club)
    club.work()
    assert statuses(phone, guest, laptop, blocked) == ["matched"] * 2 + ["waiting"] * 2


@pytest.mark.parametrize(
    ("ratings", "blocks", "seconds", "expected"),
    [
        ([0, 20, 2, 1], {}, 0, ["03"]),
        ([0, 20, 21], {}, 0, ["12"]),
        ([0, 20], {}, 33, []),
        ([0, 20], {}, 34, ["01"]),
        ([0, 0, 0], {"1": ("0",)}, 0, ["02"]),
    ],
)
def test_near_ratings_meet_first_and_far_ones_after_a_wait(ratings, blocks, seconds, expected):
    terms = Terms(**TRUCO, rules="house", rated=True)
    queue = [
        Seek(id=str(n), player=str(n), rating=rating, terms=terms, since=0, client="")
        for n, rating in enumerate(ratings)
    ]
    profiles = {
        s.id: Profile(id=s.id, name="A", devices=(), blocks=blocks.get(s.id, ())) for s in queue
    }
    found = groups(queue, profiles, seconds * 1000)
    assert ["".join(seek.id for seek in group) for group in found] == expected


def test_a_rated_game_parts_its_players_ratings_so_that_they_wait_to_meet_again(club):
    members = club.member("Ana"), club.member("Beto")
    first = [Seeker(club, each, rated=True) for each in members]
    club.work()
    seats = [each.sit() for each in first]
    ok(seats[0].post("/resignation"))
    again = [Seeker(club, each, rated=True) for each in members]
    club.work()
    assert statuses(*again) == ["waiting"] * 2
    club.later(10)
    assert statuses(*again) == ["matched"] * 2


def test_a_rated_seek_s_invitation_seats_only_the_player_who_sought(club):
    ana, beto, caro = map(club.member, ("Ana", "Beto", "Caro"))
    seekers = [Seeker(club, each, rated=True) for each in (ana, beto)]
    club.work()
    seek = seekers[0].ask()
    for other in (beto, caro):
        joined = other.at(club.table(seek.table)).post("/seats", {"invitation": seek.invitation})
        assert refusal(joined) == (409, "seat_kept")
    seekers[0].token = ana.other_device().token
    assert [each.sit().view()["status"] for each in seekers] == ["waiting", "playing"]


def test_a_seek_expires_after_30_seconds_unasked_not_counting_an_outage(club):
    asked, forgotten = Seeker(club, seats=4), Seeker(club, seats=4)
    club.time = club.api_since = club.time + 100_000
    club.work()
    club.later(29)
    assert asked.ask().waiting == 2
    club.later(2)
    assert statuses(asked, forgotten) == ["waiting", "expired"]


def test_time_in_which_the_seeks_could_not_be_reached_expires_none(club):
    seeker = Seeker(club)
    club.wait(40)
    cut_off = patch.object(club.service.seek_store, "live", side_effect=RedisConnectionError)
    with cut_off, pytest.raises(RedisConnectionError):
        club.work()
    club.later(29)
    assert statuses(seeker) == ["waiting"]


def test_a_table_that_cannot_be_reached_holds_up_no_other_match(club):
    matched(club)
    later = Seeker(club), Seeker(club)
    cut_off = patch.object(club.service.tables, "load", side_effect=RedisConnectionError)
    with cut_off, pytest.raises(RedisConnectionError):
        club.work()
    assert statuses(*later) == ["matched"] * 2


def test_those_who_sat_go_back_to_the_queue_after_20_seconds_of_service(club):
    present, absent = matched(club)
    seat, late = present.sit(), absent.ask()
    club.time = club.api_since = club.time + 100_000
    club.later(19)
    assert statuses(present, absent) == ["matched"] * 2
    club.later(2)
    assert seat.view()["status"] == "abandoned"
    assert (
        club.table(late.table).post("/seats", {"name": "A", "invitation": late.invitation}).is_error
    )
    assert statuses(present, absent) == ["waiting", "expired"]


def test_one_who_is_put_back_goes_before_those_who_came_later(club):
    present, absent = matched(club)
    second, third = Seeker(club), Seeker(club)
    absent.seeks.withdraw(absent.id)
    club.work()
    assert statuses(present, second, third) == ["matched", "matched", "waiting"]


@pytest.mark.parametrize("how", ["withdraws", "leaves"])
def test_one_who_backs_out_frees_the_others_at_once(club, how):
    quitter, seated, *on_their_way = matched(club, 4)
    own, seat = quitter.sit(), seated.sit()
    if how == "leaves":
        ok(own.leave())
    else:
        quitter.seeks.withdraw(quitter.id)
    assert seat.view()["status"] == "abandoned"
    assert statuses(quitter, seated, *on_their_way) == ["expired"] + ["waiting"] * 3


def test_a_last_join_that_beats_the_closing_keeps_everyone_at_the_game(club):
    early, late = matched(club)
    seat, seek = early.sit(), late.ask()
    club.wait(21)
    close = club.service.writer.by_table

    def join_first(*arguments):
        club.join(seek.table, invitation=seek.invitation)
        return close(*arguments)

    with patch.object(club.service.writer, "by_table", join_first), refused("already_started"):
        early.seeks.withdraw(early.id)
    assert seat.view()["status"] == "playing"
    assert early.ask().table == late.ask().table == seek.table


@pytest.mark.parametrize("is_written", [False, True])
@pytest.mark.parametrize("step", ["claim", "record", "settle"])
def test_a_worker_that_dies_at_any_step_leaves_one_table_for_the_next(club, step, is_written):
    seekers, dying = [Seeker(club), Seeker(club)], club.another_process()
    replace, steps = dying.seek_store.replace, iter(["claim", "record", "settle"])

    def replace_or_die(seeks):
        is_last = next(steps) == step
        done = (is_written or not is_last) and replace(seeks)
        if is_last:
            raise RedisConnectionError
        return done

    with patch.object(dying.seek_store, "replace", replace_or_die), suppress(RedisConnectionError):
        dying.matchmaker.run()
        seekers[0].sit()
        club.wait(21)
        dying.matchmaker.run()
    club.work()
    expected = ["waiting", "expired"] if step == "settle" else ["matched"] * 2
    assert statuses(*seekers) == expected
    assert len(club.service.log.table_ids()) == 1


def test_two_workers_that_read_the_same_queue_make_one_match(club):
    seekers, slow = [Seeker(club), Seeker(club)], club.another_process()
    queue = slow.seek_store.live()
    club.work()
    with patch.object(slow.seek_store, "live", lambda: queue):
        slow.matchmaker.run()
    assert {each.ask().table for each in seekers} == {*club.service.log.table_ids()}
    assert len(club.service.log.table_ids()) == 1


def test_a_matched_table_has_a_rematch(club):
    seats = [each.sit() for each in matched(club)]
    ok(seats[0].post("/resignation"))
    rematch = club.table(ok(seats[1].post("/rematch"))["id"])
    again = [rematch.join(token=each.token) for each in seats]
    assert again[0].view()["status"] == "playing"

import json
import re
from random import Random

import pytest

from domain.chance import FairChance
from domain.games import GAMES
from domain.language import Translator
from service.players.callers import Caller
from tests.support.client import ok, refusal
from tests.support.parties import checks_of, dispute, finding, look

LONG_GAMES = {"dedo_cagado": {}, "truco": {}, "brisca": {}, "escoba": {"rounds": 3}}
PATHS = ("/disputes", "/case", "/audit", "/rounds/1/script")


def play(table, *moves):
    for move in moves:
        verb, _, call = move.partition(" ")
        ok(table.on_turn().act({"type": verb} | ({"call": call} if call else {})))


def test_a_look_at_an_earlier_round_shows_its_hands_and_is_on_the_record(strict_club):
    club, table = strict_club, strict_club.client.start("truco", options={})
    hands = [table.players[seat].view()["state"]["hand"] for seat in (0, 1)]
    play(table, "call envido", "accept", "fold")
    seen = ok(look(club, table, round=1))
    assert (seen["round"], seen["hands"], seen["over"]) == (1, hands, True)
    assert [move["action"]["type"] for move in seen["moves"]] == ["call", "accept", "fold"]
    assert sum(each["points"] for each in seen["points"]) == sum(table.view()["scores"])
    assert seen["events"][-1]["type"] == "round_ended"
    assert ok(look(club, table))["round"] == 2
    assert refusal(look(club, table, round=3)) == (409, "no_such_round")
    assert [each["round"] for each in ok(table.get("/disputes"))["looks"]] == [1, None]


@pytest.mark.parametrize("game", GAMES)
def test_a_look_shows_what_each_seat_held_at_every_move(club, conforms, game):
    table, held = club.client.start(game, options=LONG_GAMES[game]), []
    tokens = [table.players[seat].token for seat in (0, 1)]
    while (now := club.view(table.id)).round == 1 and now.to_act and len(held) < 45:
        views = [club.view(table.id, token) for token in tokens]
        held.append([list(view.state.hand) for view in views])
        action = views[now.to_act[0]].legal[0].model_dump(mode="json")
        club.service.seats.act(Caller(tokens[now.to_act[0]]), table.id, action, None)
    conforms(answer := look(club, table, round=1))
    assert [move["before"]["hands"] for move in ok(answer)["moves"]] == held
    assert len(held) > 3


def test_the_operators_list_has_each_table_and_a_way_into_a_private_one(strict_club):
    club, private = strict_club, strict_club.hosted(private=True)
    for name in ("Ana", "Beto"):
        private.join(name, private.invited.token)
    public = club.resigned()
    for table in (private, public, public):
        ok(dispute(table.players[0]))
    tables = ok(club.operator.get("/v1/admin/disputes"))["tables"]
    invited = private.invited.view() | {"invitation": private.invited.token}
    assert tables == sorted([invited, public.view()], key=lambda view: view["id"])


def test_a_repeated_look_shows_nothing_newer(club):
    table = club.client.start()
    seen = ok(look(club, table, "k", round=1))
    table.play_out(moves=2)
    assert ok(look(club, table, "k", round=1)) == seen
    assert refusal(look(club, table, "k")) == (422, "key_reused")
    assert len(ok(table.get("/disputes"))["looks"]) == 1


def test_the_operator_reads_a_private_table_as_a_spectator_and_its_disputes_whole(club):
    table = club.hosted(private=True)
    for name in ("Ana", "Beto"):
        table.join(name, table.invited.token)
    ok(dispute(table.players[0]))
    operator = club.as_operator(table)
    for path in ("", "/events", "/moves", "/rounds", "/replay/4", "/audit"):
        assert ok(operator.get(path)) == ok(table.invited.get(path))
    assert ok(operator.get("/disputes"))["disputes"][0]["reason"] == "Look again"
    assert refusal(operator.get("/events", seat="all")) == (403, "still_hidden")


def test_a_finding_names_the_players_the_tricks_the_cards_shown_and_the_clock(club):
    table = club.client.open("truco", options={}, turn_seconds=10)
    ana = club.member("Ana")
    ana.join(table), table.join("Beto")
    play(table, "call envido", "accept")
    club.later(10)
    while table.view()["round"] == 1:
        table.on_turn().move()
    ok(dispute(table.players[1]))
    found = finding(table)
    text = "\n".join(found["transcript"])
    for pattern in ("calls envido", "shows the .* to prove", r".* \(played by the clock\)"):
        assert re.search(f"^(Ana|Beto) {pattern}", text, re.MULTILINE), text
    assert re.search("(Ana|Beto) takes the trick|is a parda", text)
    assert not re.search("[Ss]eat|Player|Round 2", text)
    assert {each["sentence"] for each in found["moves"] + found["points"]} <= {*found["transcript"]}
    assert ana.send("DELETE").status_code == 204
    assert "Ana" not in table.get("/disputes").text + club.all_that_is_stored()


def test_a_bots_move_is_marked_unless_its_name_says_so(club):
    table = club.client.start(seats=3, bots=[2])
    ok(table.players[1].leave())
    del table.players[1]
    table.play_out(moves=2)
    for names, marked in ((False, {1, 2}), (True, {1})):
        moves = table.moves(names=names)
        assert {m["seat"] for m in moves if m["sentence"].endswith("(played by a bot)")} == marked


def test_a_failed_check_names_the_round_the_player_and_the_card(club, monkeypatch):
    table, shuffled = club.client.open("truco", options={}), FairChance.shuffled
    club.member("Ana").join(table), table.join("Beto")

    def stacked(chance, cards, purpose):
        first, *middle, last = shuffled(chance, cards, purpose)
        return (last, *middle, first)

    with monkeypatch.context() as rigged:
        rigged.setattr(FairChance, "shuffled", stacked)
        play(table, "fold")
    mano = table.on_turn()
    ok(dispute(mano, round=2))
    ok(mano.post("/resignation"))
    check = checks_of(finding(table))["deal"]
    dealt, rightful = (
        check[each]["data"]["hands"][mano.seat][0] for each in ("recorded", "expected")
    )
    words = [Translator().form_of(card, "card") for card in (dealt, rightful)]
    assert (
        f"{('Ana', 'Beto')[mano.seat]} has {words[0]}, which should be {words[1]}"
        in check["detail"]
    )
    assert (check["round"], "round 2" in check["detail"]) == (2, True)


# Two tables that differ only in cards that an answer must not show give the same answer.


def play_twin(club, monkeypatch, game, moves, reverses, cards_reversed):
    """The same game each time, but that it may reverse some cards of a round's deck."""
    number, part = cards_reversed

    def shuffled(chance, cards, purpose):
        deck = Random(purpose).sample(cards, len(cards))
        if reverses and purpose == f"deck/{number}":
            deck[part] = deck[part][::-1]
        return tuple(deck)

    monkeypatch.setattr(FairChance, "shuffled", shuffled)
    monkeypatch.setattr(FairChance, "below", lambda *_: 0)
    table = club.client.start(game, options=LONG_GAMES[game])
    for _ in range(moves):
        if (now := club.view(table.id)).round == 1:
            token = table.players[now.to_act[0]].token
            action = club.view(table.id, token).legal[0].model_dump(mode="json")
            club.service.seats.act(Caller(token), table.id, action, None)
    return table


def without_ids(table, answer):
    """Hashes and signatures differ between any two tables."""
    text = json.dumps(answer.json()).replace(table.id, "")
    return re.sub("[0-9a-f]{64,}", "", text)


@pytest.mark.parametrize("game", ["truco", "brisca", "escoba"])
def test_nothing_shows_the_round_after_the_one_that_was_asked_for(club, monkeypatch, game):
    seen = []
    for reverses in (False, True):
        table = play_twin(club, monkeypatch, game, 40, reverses, (2, slice(None)))
        ok(dispute(table.players[0]))
        answers = look(club, table, round=1), table.players[0].get("/disputes")
        assert ok(answers[0])["over"]
        seen.append([without_ids(table, each) for each in (*answers, look(club, table, round=2))])
    assert seen[0][:2] == seen[1][:2]
    assert seen[0][2] != seen[1][2], "The swap did not reach the deal"


@pytest.mark.parametrize("game", ["truco", "brisca", "escoba"])
def test_a_look_at_the_present_round_does_not_show_the_stock(club, monkeypatch, game):
    seen = []
    for reverses in (False, True):
        table = play_twin(club, monkeypatch, game, 3, reverses, (1, slice(16, None)))
        seen.append(without_ids(table, look(club, table, round=1)))
    assert seen[0] == seen[1]


@pytest.mark.parametrize("game", GAMES)
def test_a_finding_or_a_script_shows_no_card_in_a_hand_while_the_game_is_on(
    club, monkeypatch, game
):
    seen = []
    for reverses in (False, True):
        table = play_twin(club, monkeypatch, game, 0, reverses, (1, slice(6)))
        idle = table.players[1 - table.on_turn().seat]
        hand = idle.view()["state"]["hand"]
        refused = {"type": "discard", "cards": hand[:1] * 2}
        refused = refused if game == "dedo_cagado" else {"type": "play", "card": hand[0]}
        ok(dispute(idle, receipts=idle.receipts, notices=[idle.act(refused).json()["notice"]]))
        answers = [each.get(path) for each in (table, table.on_turn()) for path in PATHS]
        assert ok(answers[0])["disputes"][0]["finding"]["transcript"]
        seen.append([hand, *(without_ids(table, each) for each in answers)])
    assert seen[0][0] != seen[1][0], "The swap did not reach the deal"
    assert seen[0][1:] == seen[1][1:]

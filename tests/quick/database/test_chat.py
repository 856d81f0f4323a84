"""Who may speak and hear at a table, and how much."""

from itertools import islice

from service.commands import chat
from tests.support.client import Viewer, ok, refusal


def say(viewer, text="Hola", key=None):
    return viewer.post("/chat", {"text": text}, key)


def heard(viewer, *fields, **query):
    messages = ok(viewer.get("/chat", **query))["messages"]
    return [tuple(each[name] for name in fields) if fields else each["text"] for each in messages]


def streamed(messages):
    return [each.data["text"] for each in islice(messages, 4) if each.event == "chat"]


def test_every_seat_and_the_arbiter_hear_and_nobody_else(open_club):
    club = open_club(heartbeat_seconds=0.01)
    table = club.hosted("truco", 4)
    seats = [table.join(name) for name in ("Ana", "Beto", "Caro", "Dani")]
    seq = table.view()["seq"]
    with seats[1].stream() as rival, table.stream() as spectator:
        next(rival), next(spectator)
        sent = say(seats[0], "Quetzal")
        assert (streamed(rival), streamed(spectator)) == (["Quetzal"], [])
    assert (sent.status_code, table.view()["seq"]) == (201, seq)
    for reader in (*seats, club.as_operator(table)):
        assert ok(reader.get("/chat")) == {"messages": [sent.json()], "next": None}
    for outsider in (table.host, table.invited, club.member().at(table)):
        assert refusal(outsider.get("/chat")) == refusal(say(outsider)) == (403, "seats_only")
    assert refusal(table.get("/chat")) == refusal(say(table)) == (401, "token_required")
    assert refusal(say(club.as_operator(table))) == (403, "seats_only")
    ok(seats[0].post("/resignation"))
    for path in ("/record", "/case", "/events"):
        assert "Quetzal" not in str(ok(seats[1].get(path)))


def test_a_private_table_s_chat_does_not_exist_to_a_stranger(club):
    stranger = Viewer(club.client, club.hosted(private=True).id)
    assert refusal(stranger.get("/chat")) == refusal(say(stranger)) == (404, "no_such_table")


def test_a_message_is_one_line_of_visible_text(club):
    ana = club.client.start().players[0]
    for text in ("", " \n", "\u200b", "a" * 281, "a\x1b[2J", "a\x00", "a\u202eb", "a\u2067", 7):
        assert say(ana, text).status_code == 422, text
    family = "\U0001f468\u200d\U0001f467"
    for text in ("\U0001f0cf" * 280, f" <b>{family}\r\nBeto:\tsí "):
        ok(say(ana, text))
    assert heard(ana) == ["\U0001f0cf" * 280, f"<b>{family} Beto: sí"]


def test_a_repeat_is_said_once_and_pages_follow_one_another(club):
    ana, beto = club.client.start().players.values()
    first = ok(say(ana, "1", key="k"))
    ok(say(beto, "2", key="k"))
    assert ok(say(ana, "1", key="k")) == first
    assert refusal(say(ana, "3", key="k")) == (422, "key_reused")
    after = ok(ana.get("/chat", limit=1))["next"]
    assert (heard(ana, limit=1), heard(ana, after=after)) == (["1"], ["2"])


def test_a_seat_that_writes_too_fast_is_told_how_long_to_wait(open_club):
    club = open_club(rate_limit=True)
    ana, beto = club.client.start().players.values()
    for _ in range(chat.BURST):
        ok(say(ana))
    club.wait(10)
    refused = say(ana)
    assert refusal(refused) == (429, "chatting_too_fast")
    ok(say(beto))
    club.wait(int(refused.headers["Retry-After"]) - 1)
    assert say(ana).status_code == 429
    club.wait(1)
    ok(say(ana))


def test_a_passer_by_spends_neither_another_seat_s_room_nor_the_game_s(club, monkeypatch):
    monkeypatch.setattr(chat, "MOST_MESSAGES", 1)
    table = club.client.open(seats=3)
    ana, pest = table.join("Ana"), table.join("Pest")
    ok(say(pest))
    ok(pest.leave())
    again = table.join("Pest")
    assert refusal(say(again)) == (409, "chat_full")
    ok(say(ana))
    table.join("Caro")
    ok(say(again))
    assert refusal(say(again)) == (409, "chat_full")


def test_a_message_keeps_its_author_when_seats_change_hands(club):
    table, caro = club.client.open("truco", 4), club.member("Caro")
    for first in (table.join("Ana"), caro.join(table)):
        ok(say(first))
        ok(first.leave())
    namesake = table.join("Ana", seat=0)
    caro.join(table, seat=3)
    ok(say(namesake))
    ok(namesake.post("/seats/2/move"))
    ok(caro.send("PATCH", body={"name": "Carolina"}))
    assert heard(namesake, "seat", "name", "left") == [
        (0, "Ana", True),
        (3, "Carolina", False),
        (2, "Ana", False),
    ]


def test_a_blocked_player_is_unheard_by_the_blocker_alone(open_club):
    club = open_club(heartbeat_seconds=0.01)
    table, ana, pest = club.client.open(seats=3), club.member(), club.member("Pest")
    seats = [ana.join(table), pest.join(table), table.join("Caro")]
    ana.send("PUT", f"/blocks/{pest.id}").raise_for_status()
    with seats[0].stream() as messages:
        next(messages)
        ok(say(seats[1], "Boo"))
        ok(say(seats[2], "Hola"))
        assert streamed(messages) == heard(seats[0]) == ["Hola"]
    assert heard(seats[2]) == heard(club.as_operator(table)) == ["Boo", "Hola"]

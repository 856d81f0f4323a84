"""The screens of clubs and tournaments: each path through them, on a phone and with axe."""

import re

import pytest
from playwright.sync_api import expect

from tests.quick.database.circle import ask
from tests.quick.database.club import DISPUTE
from tests.slow.web.axe import serious_faults
from tests.slow.web.clubs import join_club, new_players, sign_in, submit_dialog
from tests.slow.web.layout import PHONE
from tests.support.client import Table, ok
from tests.support.servers import wait_until

NAMES = ["Olga", "Ana", "Beto", "María de los Ángeles Fernández", "<b>Dani</b>", "Eva"]
OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"


def check(user, shown):
    assert serious_faults(user, shown) == []
    assert user.page.evaluate(OVERFLOW) == 0


class Club:
    def __init__(self, client, size=None):
        names = [f"Socio {n}" for n in range(size)] if size else NAMES
        self.client, self.members = client, new_players(client, *names)
        self.organiser = self.members[0]
        club = self.ask("POST", "/clubs", {"name": "Peña El Envido"})
        self.id, self.invitation = club["id"], club["invitation"]
        join_club(self.id, self.invitation, *self.members[1:])

    def ask(self, method, path, body=None):
        return ok(ask(self.organiser, method, path, body))

    def tournament(self, format="knockout", entrants=(), seats=2, **terms):
        """It is started if it has `entrants`."""
        table = {"game": "truco", "seats": seats, "turn_seconds": 600}
        body = {"club": self.id, "name": "Copa de Primavera", "format": format, "table": table}
        id = self.ask("POST", "/tournaments", body | terms)["id"]
        for each in entrants:
            entry = {"name": each.name, "players": [each.id], "entropy": each.id.encode().hex()[:8]}
            self.ask("POST", f"/tournaments/{id}/entries", entry)
        if entrants:
            self.ask("POST", f"/tournaments/{id}/start")
        return id

    def play(self, tournament, match):
        """The first seat resigns the match's next game. Return that seat."""
        path = f"/tournaments/{tournament}/matches/{match}"
        game = wait_until(lambda: (it := self.ask("GET", path))["check_in_until"] and it)["games"][
            -1
        ]
        table, by_id = Table(self.client, game["table"]), {each.id: each for each in self.members}
        loser, _ = (by_id[player].join(table) for player in game["players"])
        ok(loser.post("/resignation"))
        return loser


@pytest.fixture
def phone(new_user):
    def make(player=None, **context):
        user = new_user(viewport=PHONE, **context)
        return sign_in(user, player) if player else user

    return make


def test_an_invitation_leads_through_signing_up_to_the_club_until_it_is_replaced(phone, client):
    club = Club(client)
    organiser, newcomer = phone(club.organiser), phone()
    organiser.visit("/#/").press("Clubs and tournaments", "link")
    check(organiser, ".tables .state")
    organiser.find("main .tables a").click()
    organiser.press("Members")
    check(organiser, ".members")
    link = organiser.find(".invitation input").input_value()
    check(newcomer.visit(link), ".narrow .main")
    newcomer.press("Become a player, or sign in", "link")
    newcomer.find("[name=name]").fill("Nuria")
    newcomer.press("Become a player")
    newcomer.save_recovery_code()
    newcomer.page.get_by_role("button", name="Join as Nuria").dblclick()
    expect(newcomer.find("h1")).to_contain_text("7 members · Member")
    assert "invitation" not in newcomer.page.url

    organiser.press("Change: Nuria")
    check(organiser, "dialog select")
    submit_dialog(organiser, role="Arbiter")
    expect(newcomer.find(".disputes-link")).to_have_text("Disputes")
    newcomer.press("Members")
    newcomer.press("Leave the club")
    submit_dialog(newcomer)
    expect(newcomer.find("h1")).to_have_text("Your clubs")
    organiser.press("Replace the link")
    submit_dialog(organiser)
    expect(newcomer.visit(link).find("h1")).to_have_text("This invitation does not work")
    newcomer.expect_refusal(404, "/preview")


def test_a_banned_member_loses_the_clubs_screen(phone, client):
    club = Club(client)
    organiser, ana = (phone(each).visit(f"/#/club/{club.id}") for each in club.members[:2])
    expect(ana.find(".tabs")).to_be_visible()
    organiser.press("Members")
    organiser.press("Change: Ana")
    submit_dialog(organiser, role="Banned")
    expect(ana.find("h1")).to_have_text("For members only")
    check(ana, "h1")
    ana.expect_outage("status of 404")


def test_members_open_find_watch_and_seek_the_clubs_tables(phone, client):
    club = Club(client)
    address = f"/#/club/{club.id}?tab=tables"
    olga, ana, beto = (phone(each).visit(address) for each in club.members[:3])
    olga.press("Friends")
    ana.find(".open a").click()
    ana.press("Sit here")
    expect(olga.find(".hand")).to_be_visible()
    expect(beto.find(".open a")).to_contain_text("Watch")
    check(beto, ".new-table")
    beto.find(".open a").click()
    expect(beto.find(".felt")).to_contain_text("You are watching")
    for each in (ana, beto):
        each.visit(address).press("Anyone")
    expect(ana.find(".hand")).to_be_visible()
    assert ana.seat(client).view()["club"] == club.id
    check(olga.visit(f"/#/club/{club.id}?tab=ratings"), ".leaderboard .empty")


def test_every_game_and_size_that_the_form_offers_makes_a_tournament(phone, client):
    club = Club(client)
    user, address = phone(club.organiser), f"/#/new-tournament/{club.id}"
    for game in ("truco", "brisca", "escoba", "dedo_cagado"):
        user.visit(address).find("[name=game]").select_option(game)
        for size in user.find("[name=seats] option").all_inner_texts():
            user.visit(address).find("[name=game]").select_option(game)
            user.find("[name=seats]").select_option(label=size)
            user.find("[name=format]").select_option("groups")
            user.find("summary").click()
            user.find("[name=rated]").select_option("rated")
            user.find("[name=name]").fill("Cup")
            user.page.get_by_role("button", name="Open it for entries").dblclick()
            expect(user.find(".conditions summary")).to_contain_text(f"{size} · Groups")
    made = [each["game"] for each in club.ask("GET", f"/clubs/{club.id}")["tournaments"]]
    assert (made.count("truco"), made.count("dedo_cagado")) == (3, 1)
    check(user.visit(f"/#/club/{club.id}"), ".club .state")
    user.visit(address).find("summary").click()
    user.find("[name=name]").fill("Cup")
    user.find("[name=starts_at]").fill("2020-01-01T20:00")
    check(user, ".new-tournament")
    user.press("Open it for entries")
    expect(user.find("#refusal")).to_contain_text("Choose a later one under “More options”")


def test_partners_answer_an_entry_and_are_called_to_their_table(phone, client):
    club = Club(client)
    address = f"/#/tournament/{club.tournament(seats=4, best_of=3)}"
    olga, ana, beto = (phone(each).visit(address) for each in club.members[:3])
    for partner, user, answer in (("Olga", olga, "Decline"), ("Beto", beto, "Confirm")):
        user.visit(f"/#/club/{club.id}")
        ana.press("Enter")
        check(ana, "dialog select")
        submit_dialog(ana, player_0=partner)
        expect(ana.find(".own-entry")).to_contain_text(f"waits for {partner} to confirm")
        user.find(".club .state.yours").click()
        check(user, ".entering .caution")
        user.press(answer)
    expect(ana.find(".own-entry")).to_contain_text("You are in, as “Ana and Beto”")
    expect(olga.find(".own-games")).to_contain_text("cannot rule on disputes in your own games")
    expect(ana.find(".own-games")).to_have_count(0)
    olga.press("Enter others")
    submit_dialog(olga, player_0=NAMES[3], player_1=NAMES[4], name="Los Primos")
    beto.visit("/#/clubs")
    olga.press("Start with 2 entries")
    submit_dialog(olga)

    expect(ana.find(".next-match")).to_contain_text(f"Against Los Primos{NAMES[3]} and {NAMES[4]}")
    check(ana, ".next-match .countdown")
    expect(beto.find("#news")).to_contain_text("Sit down for your match")
    check(beto, "#news .countdown")
    beto.find("#news a").click()
    beto.press("Sit here")
    expect(beto.find(".lobby h1")).to_contain_text("Final · Game 1 of 3")
    expect(beto.find(".teams")).to_contain_text("Los Primos")
    check(beto, ".lobby [role=status]")

    olga.press("Entries")
    olga.press("Change: Los Primos")
    olga.press("Replace a player")
    submit_dialog(olga, player=NAMES[4], substitute="Eva", reason="Dani is ill")
    check(beto, ".ending .main")
    beto.press("Next game")
    expect(beto.find(".teams")).to_contain_text("Kept for Eva")
    ana.press("Sit down")
    expect(ana.find(".lobby [role=status]")).to_be_visible()
    table = Table(client, ana.table_id)
    club.members[3].join(table)
    ok(club.members[5].join(table).post("/resignation"))
    check(ana, ".stage button:text('Next game')")
    expect(ana.find(".stage")).not_to_contain_text("Rematch")
    ana.press("Next game")
    expect(ana.find(".lobby h1")).to_contain_text("Game 2 of 3 (1\N{EN DASH}0)")

    ana.press("To the tournament", "link")
    ana.press("Entries")
    ana.press("Withdraw")
    submit_dialog(ana, reason="It is late")
    expect(ana.find(".champion")).to_contain_text("Los Primos")
    ana.press("History")
    for told in ("Eva replaces <b>Dani</b>. Dani is ill", "Ana and Beto: withdrawn. It is late"):
        expect(ana.find(".history")).to_contain_text(told)
    check(ana, ".history")


def test_a_late_ruling_is_shown_until_the_organiser_answers_it(phone, client):
    club = Club(client)
    cup = club.tournament(entrants=club.members[1:4])
    loser = club.play(cup, "1-1")
    user = phone(club.organiser).visit(f"/#/tournament/{cup}")
    semifinal, final = user.find(".match[data-key='1-1']"), user.find(".match[data-key='2-1']")
    expect(final).to_contain_text("Sitting down")
    ok(loser.post("/disputes", DISPUTE))
    view = loser.view()
    ruling = {"outcome": "upheld", "note": "So", "remedy": {"type": "award", "side": 0}}
    club.ask("POST", f"/admin/tables/{view['id']}/disputes/1/ruling", ruling)
    expect(semifinal).to_contain_text(f"the games give it to {view['seats'][0]['name']}")
    check(user, ".bracket")
    semifinal.get_by_role("button").click()
    check(user, "dialog .caution")
    submit_dialog(user, reason="As ruled")
    expect(semifinal).to_contain_text("Set by an organiser: As ruled")
    expect(final).to_contain_text(view["seats"][0]["name"])
    semifinal.get_by_role("link").click()
    expect(user.find(".stage")).to_be_visible()
    user.from_menu("To the tournament", "link")
    user.press("Entries")
    user.press("Cancel the tournament")
    submit_dialog(user, reason="The bar closes")
    expect(user.find(".outcome")).to_contain_text("cancelledThe bar closes")


def test_groups_standings_and_downloads_in_spanish(phone, client):
    club = Club(client)
    cup = club.tournament("groups", club.members, groups=2)
    club.play(cup, "1-1")
    user = phone(club.organiser, locale="es-ES").visit(f"/#/tournament/{cup}")
    expect(user.find(".group .match")).to_have_count(6)
    check(user, ".group .won")
    user.find("[name=matches]").select_option("own")
    expect(user.find(".group .match")).to_have_count(2)
    user.press("Inscritos")
    user.press("Cambiar: Eva")
    user.press("Descalificar")
    submit_dialog(user, reason="Trampas")
    check(user, ".entries")
    user.press("Cuadro")
    expect(user.find(".bracket")).to_contain_text("2.º del grupo 1")
    check(user, ".bracket")
    user.press("Clasificación")
    expect(user.find(".overall tbody th").last).to_have_text("6. EvaDescalificación")
    check(user, ".overall")
    for label, start in (("Clasificación (CSV)", b"\xef\xbb\xbf"), ("Todas las actas", b"{")):
        with user.page.expect_download() as saved:
            user.press(label)
        assert saved.value.path().read_bytes().startswith(start)
    expect(user.find(".downloads code")).to_contain_text(saved.value.suggested_filename)
    user.page.route("**/v1/records?*", lambda route: route.fulfill(body='{"record":{}}\n'))
    user.press("Todas las actas")
    expect(user.find("#refusal")).to_contain_text("se ha cortado")


def test_the_page_checks_the_draw_and_catches_another_order(phone, client):
    club = Club(client)
    user = phone(club.members[1])
    user.visit(f"/#/tournament/{club.tournament(entrants=club.members)}?tab=history")
    user.press("Check the draw")
    check(user, "dialog .passed")
    user.press("Close")

    def reorder(route):
        page = route.fetch().json()
        next(each for each in page["events"] if each["type"] == "draw_made")["data"][
            "order"
        ].reverse()
        route.fulfill(json=page)

    user.page.route(re.compile("/events.*limit=500"), reorder)
    user.press("Check the draw")
    expect(user.find("dialog .failed")).to_be_visible()


def test_a_tournament_stays_live_when_the_server_refuses_to_let_the_page_wait(phone, client):
    club = Club(client)
    user, cup = phone(club.members[1]), club.tournament()
    refusal = {"code": "too_many_connections", "detail": "Too many"}
    user.page.route(re.compile("&wait="), lambda route: route.fulfill(status=429, json=refusal))
    user.visit(f"/#/tournament/{cup}").expect_error("status of 429")
    club.ask("POST", f"/tournaments/{cup}/cancel", {"reason": "Rain"})
    expect(user.find(".outcome")).to_contain_text("Rain")
    user.leave_the_screen()
    user.errors[:] = [each for each in user.errors if "status of 429" not in each]


def test_the_largest_tournaments_are_shown_a_part_at_a_time(phone, client):
    club = Club(client, 256)
    user = phone(club.members[1])
    cups = [club.tournament(format, club.members) for format in ("knockout", "round_robin")]
    user.visit(f"/#/tournament/{cups[0]}")
    expect(user.find(".match")).to_have_count(128 + 64 + 32 + 16)
    check(user, ".bracket")
    user.find("[name=from]").select_option(label="Last 16")
    expect(user.find(".match")).to_have_count(15)
    user.visit(f"/#/tournament/{cups[1]}")
    expect(user.find(".match.own")).to_have_count(255)
    user.find("[name=matches]").select_option("255")
    expect(user.find(".match")).to_have_count(128)
    check(user, ".group")
    user.press("History")
    user.press("Earlier")
    expect(user.find(".history")).to_contain_text("New entry: Socio 255")
    for cup in cups:
        club.ask("POST", f"/tournaments/{cup}/cancel", {"reason": "Seen"})

"""The help, held to the rules for each option that changes it; and the page's Spanish."""

import re
from itertools import groupby
from typing import get_args

import pytest
from playwright.sync_api import expect

from domain.cards import DECKS
from domain.games import GAMES
from domain.games.brisca import tricks as brisca
from domain.games.dedo_cagado.options import LEFT_OUT
from domain.games.escoba.fifteen import VALUES
from domain.games.escoba.scoring import setenta
from domain.games.truco.envido import count_of, envido_count
from domain.games.truco.moves import CONTEST_OF, Sign
from domain.games.truco.tricks import RANKS
from domain.language import Translator
from service.queries.sheets import sheet_of
from tests.support.client import ok
from tests.support.tables import MemoryTable

PICTURES = """figures => figures.map(figure =>
  [figure.innerText.trim(), [...figure.querySelectorAll(".card")].map(card => card.dataset.key)])"""


def open_help(user, game, rules, seats=2, **options):
    user.visit("/#/")
    user.find(f"[name=game][value={game}]").check()
    user.find(f"[name=rules][value={rules}]").check()
    user.find("[name=seats]").select_option(str(seats))
    user.find(".new-table summary").click()
    for name, value in options.items():
        control = user.find(f"[name='{game}.{name}']")
        (control.fill if isinstance(value, int) else control.select_option)(str(value))
    user.press("How to play")


def pictures(user, name):
    return user.find(f"dialog .pictures[data-key={name}] figure").evaluate_all(PICTURES)


def terms(user):
    return dict(
        user.find(".terms > div").evaluate_all(
            "all => all.map(each => [each.dataset.key, each.innerText])"
        )
    )


def stakes(table, *moves):
    table.play(*moves)
    return table.view(table.due).state.stakes


@pytest.mark.parametrize(("rules", "flor"), [("house", False), ("traditional", True)])
def test_trucos_help_has_the_order_of_the_cards_and_every_call_with_its_stake(user, rules, flor):
    open_help(user, "truco", rules, target=20, **({"flor": "true"} if flor else {}))
    ranked = sorted(DECKS[40], key=RANKS[rules].get, reverse=True)
    assert [
        {
            code[:-1] + suit
            for code in codes
            for suit in ("oceb" if note == "any suit" else code[-1])
        }
        for note, codes in pictures(user, "ranks")
    ] == [set(group) for _, group in groupby(ranked, RANKS[rules].get)]
    assert all(
        int(count) == envido_count(tuple(cards)) for count, cards in pictures(user, "counts")
    )

    told, options = terms(user), {"flor": flor, "target": 20}
    plain = MemoryTable("truco", 2, rules, options).dealt("7o 6o 4c", "3e 4e 12c")
    offered = stakes(plain)
    if flor:
        offered = stakes(plain, "0 call truco") | offered
        offered = stakes(plain, "1 call retruco") | offered
        flores = MemoryTable("truco", 2, rules, options).dealt("7o 6o 4o", "3e 4e 12e")
        offered = stakes(flores) | offered
    calls = {name: stake.win for name, stake in offered.items() if name in CONTEST_OF}
    assert set(calls) == set(told) & set(CONTEST_OF) - {"flor"}
    calls.pop("contraflor_al_resto", None)
    assert {name: int(re.search(r"\d+", told[name])[0]) for name in calls} == calls
    assert {"trick", "mano", "parda", "accept", "decline", "fold", "son_buenas"} <= set(told)


def test_trucos_help_counts_a_flor_and_gives_each_signs_meaning(user):
    open_help(user, "truco", "traditional", flor="true")
    counts = {int(count): count_of(tuple(cards)) for count, cards in pictures(user, "flores")}
    assert counts == {38: 38, 27: 27, 20: 20}
    assert "sign-three" not in terms(user)
    open_help(user, "truco", "traditional", seats=4, signals="true")
    assert all("You h" in terms(user)[f"sign-{sign}"] for sign in get_args(Sign))
    assert "flor" not in terms(user)


@pytest.mark.parametrize(("rules", "deck"), [("house", 48), ("traditional", 40)])
def test_briscas_help_has_the_order_the_points_the_duty_and_the_exchange(user, rules, deck):
    open_help(user, "brisca", rules, deck=str(deck))
    oros = sorted((card for card in DECKS[deck] if "o" in card), key=brisca.RANK.get, reverse=True)
    assert pictures(user, "ranks") == [[str(brisca.POINTS[card]), [card]] for card in oros]
    options, told = GAMES["brisca"].preset(rules, 2), terms(user)
    assert options.follow in told
    assert ("exchange" in told, "ace_of_trumps" in told) == (options.exchange, options.bonuses)


@pytest.mark.parametrize(("rules", "deck"), [("house", 48), ("traditional", 40)])
def test_escobas_help_has_the_values_and_the_categories_that_are_counted(user, rules, deck):
    open_help(user, "escoba", rules, deck=str(deck))
    shown = {card: int(value) for value, (card,) in pictures(user, "values")}
    assert shown.items() <= VALUES[deck].items()
    assert {"10c", "11c", "12c"} <= set(shown)
    table = MemoryTable("escoba", 2, rules, {"target": None}).filled().played_out()
    sheet = sheet_of(table.state, table.events, 1, Translator())
    assert list(terms(user)) == [*(line.category for line in sheet.lines), "round", "side"]
    values = pictures(user, "setenta-values")
    assert len(values) == (7 if rules == "traditional" else 0)
    assert all(int(value) + 30 == setenta((card, "12o", "12c", "12b")) for value, (card,) in values)


@pytest.mark.parametrize("rules", ["house", "traditional"])
def test_dedo_cagados_help_shows_the_aces_in_play_and_names_the_suits(user, rules):
    open_help(user, "dedo_cagado", rules)
    ((_, aces),) = pictures(user, "aces")
    assert {*aces, *LEFT_OUT[GAMES["dedo_cagado"].preset(rules, 2).deck]} == {
        "1o",
        "1c",
        "1e",
        "1b",
    }
    assert [name[0] for name, _ in pictures(user, "suits")] == [
        card[-1] for _, (card,) in pictures(user, "suits")
    ]


def test_the_language_is_switched_for_good_and_the_table_speaks_as_players_do(new_user, client):
    user = new_user().visit("/#/")
    expect(user.find("[data-key=length] label")).to_have_text(
        ["Shortto 5 points", "Fullto 15 points"]
    )
    user.press("Español")
    expect(user.find("h1")).to_have_text("¿Con quién quieres jugar?")
    table = client.open("truco", rules="traditional", options={"target": 30, "falta": "malas_end"})
    rival = table.join("Beto", seat=1)
    user.join(table.id, "Ana")
    if table.view()["to_act"] == [0]:
        user.find(".hand .card").first.click()
        table.wait_for(lambda view: view["to_act"] == [1])
    ok(rival.act({"type": "call", "call": "truco"}))
    user.find("[data-key=retruco]").click()
    table.wait_for(lambda view: view["to_act"] == [1])
    ok(rival.act({"type": "call", "call": "vale_cuatro"}))
    user.find("[data-key=accept]").click()
    expect(user.find(".news")).to_have_text("Ana quiere el vale cuatro")
    with user.timers_stopped(), user.hurrying():
        ok(rival.act({"type": "fold"}))
        expect(user.find(".sheet p")).to_contain_text(
            "la mano es para Ana: 4 puntos (vale cuatro querido)"
        )
    user.press("Ayuda")
    expect(user.find(".terms [data-key=falta_envido]")).to_contain_text("le falta para 15")
    assert not re.search("ronda|traditional|bets", user.find("body").text_content(), re.IGNORECASE)

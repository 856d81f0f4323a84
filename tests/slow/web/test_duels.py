"""Pica-pica in the forms, the help and the referee."""

from playwright.sync_api import expect

from tests.support.duels import HANDS


def test_the_form_offers_pica_pica_where_it_can_be_had_and_the_help_explains_it(user):
    user.visit("/#/")
    user.find("[name=rules][value=traditional]").check()
    user.find(".new-table summary").click()
    option = user.find("[name='truco.pica_pica']")
    expect(option).to_have_count(0)
    user.find("[name=seats]").select_option("6")
    option.select_option("true")
    user.press("How to play")
    expect(user.find(".terms [data-key=duel]")).to_contain_text("falta envido pays 6")


def test_the_referee_takes_a_round_with_pica_pica_as_one_of_duels(user):
    user.visit("/#/referee")
    user.find("[name=hands]").fill("\n".join(HANDS))
    user.find("[name=moves]").fill("1: truco\n4: no quiero")
    user.find("main summary").click()
    user.find("[name='truco.pica_pica']").select_option("true")
    user.press("Judge")
    expect(user.find(".verdict")).to_have_text("Every move is legal. 2 to play.")

"""What the forms offer."""

from playwright.sync_api import expect

from tests.slow.web.forms import accepted_fillings


def test_the_form_offers_only_what_can_be_had_together(user, client):
    user.become_a_player("Ana").visit("/#/")
    user.find(".new-table summary").click()
    flor, signs = user.find("[name='truco.flor']"), user.find("[name='truco.signals']")
    expect(flor.or_(signs)).to_have_count(0)
    user.find("[name='truco.bets']").select_option(label="traditional")
    user.find("[name='truco.ranking']").select_option(label="traditional")
    expect(user.find("[name='truco.falta'] :checked")).to_have_text("what the leader lacks (usual)")
    expect(signs).to_have_count(0)
    user.find("[name=seats]").select_option("4")
    expect(flor.or_(signs)).to_have_count(2)
    user.find("[name=game][value=brisca]").check()
    expect(user.find("[name='brisca.sides'] option")).to_have_text(["4 (usual)", "2", "4"])
    user.find("[name=rated]").select_option("rated")
    expect(user.find("[name=seat-1]")).to_have_count(0)
    assert len(accepted_fillings(user, client, ".new-table", 15)) == 15

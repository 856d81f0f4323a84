from tests.slow.web.axe import faults_on_every_screen, serious_faults
from tests.slow.web.layout import PHONE


def test_axe_finds_nothing_serious_on_a_phone(new_user, client):
    user = new_user(viewport=PHONE, locale="es-ES")
    assert faults_on_every_screen(user, client) == []

    user.page.evaluate("document.querySelector('main').append(document.createElement('button'))")
    assert serious_faults(user, "main") == ["button-name: <button></button>"]

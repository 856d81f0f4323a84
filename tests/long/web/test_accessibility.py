from tests.slow.web.axe import faults_on_every_screen


def test_axe_finds_nothing_serious_on_a_desktop(user, client):
    assert faults_on_every_screen(user, client) == []

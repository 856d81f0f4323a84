from playwright.sync_api import expect

from tests.support.servers import Server, wait_until


def test_a_move_made_during_an_outage_is_played_once_when_the_server_is_back(new_user, tmp_path):
    with Server(tmp_path / "data") as server:
        user = new_user(server.url).start("brisca", rules="traditional").wait_for_turn()
        server.stop()
        expect(user.find("#outage")).to_contain_text("not answering")
        user.find(".hand .card").first.click()
        hellos = []
        user.page.on("websocket", lambda it: it.on("framesent", lambda text: hellos.append(text)))
        server.start()
        wait_until(lambda: user.page.title() and any('"after"' in each for each in hellos))
        expect(user.find(".log li", has_text="guest plays")).to_have_count(1)
        user.wait_for_turn()
        expect(user.find("#outage")).to_be_empty()
        user.expect_outage("net::ERR_|WebSocket connection")
        user.page.close()

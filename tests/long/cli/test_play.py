from tests.slow.cli.players import Player
from tests.slow.cli.relay import relay
from tests.support.servers import Server


def test_a_game_goes_on_through_a_restart_of_the_server(tmp_path):
    with Server(tmp_path / "data") as server, relay(server) as wire:
        ana = Player(wire.url, tmp_path)
        with ana.at_a_terminal("play", "brisca") as terminal:
            terminal.expect("Your turn")
            server.stop()
            terminal.type("1\n")
            terminal.expect("Trying again")
            server.start()
            terminal.expect("Guest plays")
            terminal.expect("Your turn")
    assert ana.sent == ["join", "play"]
    assert wire.routes.count("GET socket") >= 2
    assert not {"GET stream", "POST actions"} & {*wire.routes}

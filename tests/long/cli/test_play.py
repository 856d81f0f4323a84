from tests.slow.cli.players import Player
from tests.support.servers import Server


def test_a_game_goes_on_through_a_restart_of_the_server(tmp_path):
    with Server(tmp_path / "data") as server:
        ana = Player(server.url, tmp_path)
        with ana.at_a_terminal("play", "brisca") as terminal:
            terminal.expect("Your turn")
            server.stop()
            terminal.type("1\n")
            terminal.expect("Trying again")
            server.start()
            terminal.expect("Guest plays")
            terminal.expect("Your turn")
    assert ana.sent == ["join", "play"]

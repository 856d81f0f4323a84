"""Chat in `tapete play`."""

from tests.slow.cli.players import Player
from tests.support.client import Client, ok


def test_a_terminal_reads_speaks_and_mutes(server, tmp_path):
    def beto_says(text):
        ok(beto.post("/chat", {"text": text}))

    with Client(server.url) as client:
        beto = client.open().join("Beto")
        beto_says("[red]Hola\u200b")
        with Player(server.url, tmp_path).at_a_terminal("play", "--table", beto.id) as terminal:
            terminal.expect(r"\| Beto: \[red\]Hola\\u200b")
            terminal.type("decir Buenas, Beto\n")
            terminal.expect(r"\| \S+: Buenas, Beto")
            assert ok(beto.get("/chat"))["messages"][-1]["text"] == "Buenas, Beto"
            terminal.type("mute\n")
            terminal.expect("The chat is muted")
            beto_says("Unheard")
            terminal.type("mute\n")
            terminal.expect(r"(?s)\A(?:(?!Unheard).)*on again.*\| Beto: Unheard")
            ok(beto.post("/resignation"))
            terminal.expect("to play again")
            terminal.type("say Good game\n")
            terminal.expect(r"\| \S+: Good game")

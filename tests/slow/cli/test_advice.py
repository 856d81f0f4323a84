"""A hint and a review at the terminal, from a real server and its workers."""

import re
from pathlib import Path

import pytest

from tests.slow.cli.players import ALWAYS_FIRST_MOVE, Opponent, Player, get, open_table


@pytest.fixture
def ana(server, tmp_path):
    return Player(server.url, tmp_path / "ana")


def test_a_hint_comes_in_either_language_and_the_api_loads_no_numpy_for_it(server, ana):
    output = ana.run("play", "brisca", typed="hint\n")
    (card,) = re.findall(r"\? Here the expert plays the .*: `play (\w+)`\n  [A-Z]", output)
    output = ana.run("play", "--table", ana.table, "--lang", "es", typed=f"pista\n{card}\n")
    assert re.search(rf"\? Aquí el experto juega .*: `play {card}`", output)
    assert ana.receipts[-1]["sent"] == {"type": "play", "card": card}
    if (children := Path("/proc/{0}/task/{0}/children".format(server.pid("api")))).exists():
        for pid in children.read_text().split():
            assert "numpy" not in Path(f"/proc/{pid}/maps").read_text()


def test_a_hint_against_a_person_is_refused_and_the_game_goes_on(server, ana):
    Opponent(server.url, table := open_table(server, "brisca"))
    output = ana.run("play", "--table", table, typed="hint\nresign\n")
    assert "! Hints are for games against bots alone" in output
    assert "resign" in ana.sent


def test_a_replay_prints_each_verdict_under_its_move_and_counts_them(server, ana):
    ana.run("play", "escoba", "--name", "Ana", typed=ALWAYS_FIRST_MOVE)
    output = ana.run_in_process("replay", ana.table, "--review")
    moves = get(server, ana.table, "/review")["moves"]
    marks = {"fine": "", "doubtful": "?", "mistake": "??"}
    printed = re.findall(r"^ *\d+\. Ana .*\n *(\?*) (.*)", output, re.MULTILINE)
    assert printed == [
        (marks[move["verdict"]], ". ".join(filter(None, [move["sentence"], move["reason"]])))
        for move in moves
    ]
    counts = [sum(move["verdict"] == verdict for move in moves) for verdict in marks]
    assert output.endswith("Review of Ana. Fine: {}. Doubtful: {}. Mistakes: {}.\n".format(*counts))
    with ana.at_a_terminal("replay", ana.table, "--review") as terminal:
        for move in (move for move in moves if marks[move["verdict"]]):
            terminal.type("x\n")
            terminal.expect(re.escape(f"{marks[move['verdict']]} {move['sentence'][:30]}"))
        terminal.type("x\n")
        terminal.expect("! No later move is doubtful or a mistake")


def test_a_review_needs_a_table_that_has_ended_on_a_server(server, ana, tmp_path):
    table = open_table(server, "brisca")
    assert "has not ended" in ana.run_in_process("replay", table, "--review", status=1)
    (file := tmp_path / "record.json").write_text("{}")
    assert "needs a table's id" in ana.run_in_process("replay", file, "--review", status=2)


def test_a_review_is_of_ones_own_seat_unless_another_is_chosen(server, ana):
    rival = Opponent(server.url, table := open_table(server, "escoba"))
    ana.run("play", "--table", table, "--name", "Ana", typed="quit\n")
    for _ in range(4):
        if legal := rival.view()["legal"]:
            rival.act(legal[-1])
        else:
            ana.run("play", "--table", table, typed="1\nquit\n")
    ana.run("play", "--table", table, typed="resign\n")
    for chosen, name, other in (((), "Ana", "Rival"), (("--seat", "0"), "Rival", "Ana")):
        output = ana.run_in_process("replay", table, "--review", *chosen)
        assert re.findall(r"^Review of (\w+)", output, re.MULTILINE) == [name]
        assert re.findall(r"^ *\d+\. (\w+) .*\n.*the expert", output, re.MULTILINE) == [name] * 2
        assert f"For the review of {other}, add `--seat " in output
    with ana.at_a_terminal("replay", table, "--review") as terminal:
        terminal.expect("Review of Ana")
        terminal.type("o\n")
        terminal.expect("Review of Rival")

"""The terminal before the start: changing seats, removing somebody, and a host who has gone."""

from tests.slow.cli.players import Player
from tests.slow.cli.test_play_hosting import invitation_in


def test_a_guest_is_removed_invited_anew_changes_seats_and_outstays_the_host(server, tmp_path):
    ana, beto = (Player(server.url, tmp_path / name) for name in ("ana", "beto"))
    join = invitation_in(ana.run("play", "escoba", "--private", "--friends", "2"))
    beto.run(*join)
    at_the_table = ("play", "--table", ana.table)
    removing = ana.run(*at_the_table, typed="remove 1\nleave")
    again = invitation_in(removing.partition("The old invitation has ended")[2])
    assert again != join
    output = beto.run(*again, "--seat", "1", typed="sit 2\nbot 0\nbot 1\nquit")
    assert (beto.saved["seat"], beto.sent) == (2, ["join", "join", "leave", "join"])
    assert "The host has gone" in output
    assert "A bot takes seat 1" in output

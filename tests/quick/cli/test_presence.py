from contextlib import nullcontext
from unittest.mock import Mock

from cli.terminal.drawing.screen import Screen
from cli.terminal.presence_watch import PresenceWatch
from domain.table.commands import Join
from tests.support.tables import MemoryTable


def test_the_lobby_says_once_that_a_person_has_gone_and_once_that_they_are_back(capsys):
    table, client = MemoryTable("truco", 4), Mock(parsing=nullcontext)
    table.do(Join(0, "Me"))
    table.do(Join(1, "Ana"))
    watch = PresenceWatch(client, Screen(), "en")
    for is_there in (True, False, False, True, True):
        client.call.return_value = {"seats": [False, is_there, False, False]}
        watch.tell(table.view(0))
    assert capsys.readouterr().out.splitlines() == ["Ana is offline.", "Ana is online again."]

import pytest

from domain.table.commands import Abandon, ExtendDeadline, Join, Leave, Resign, Resume
from tests.quick.service.audit.forging import RecordedTable


def dedo_cagado():
    """Hidden shuffles and moves, a seat freed before the start, and a bot."""
    table = RecordedTable("dedo_cagado", 3, bots=(None, None, "basic"))
    table.do(Join(0, "early", "gone again"))
    table.do(Leave(0))
    return table.seated().play("0 shuffle", "1 move 0 3", "0 shuffle").played_out()


def truco():
    """The clock plays until a bot holds the seat; its player comes back, and resigns."""
    table = RecordedTable("truco", rules="traditional", turn_ms=1000).seated()
    table.now += 1000
    table.do(ExtendDeadline(), "table")
    while not table.state.seats[0].is_away:
        table.time_out() if table.due == 0 else table.step()
    table.do(Resume(0))
    table.do(Resign(1))
    return table


def brisca():
    """A player leaves, a bot plays on, and the table is abandoned."""
    table = RecordedTable("brisca").seated().steps(4)
    table.do(Leave(1))
    table.steps(4).do(Abandon("idle"), "table")
    return table


def escoba():
    """Played to its end against a bot."""
    return RecordedTable("escoba", bots=(None, "basic")).seated().played_out()


def never_started():
    table = RecordedTable("brisca", 3)
    table.do(Join(1, "alone"))
    table.do(Abandon("never_started"), "table")
    return table


# Between them, these tables hold every way of sitting, acting, leaving and ending.
ENDED_TABLES = [dedo_cagado, truco, brisca, escoba, never_started]


@pytest.fixture(scope="session", params=[truco, brisca, never_started])
def ended(request):
    """The long tier has the rest."""
    return request.param()

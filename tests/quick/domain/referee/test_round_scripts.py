"""A played round's script, and its transcripts read back, get the scores that the table gave."""

from itertools import pairwise
from random import Random
from typing import get_args

import pytest

from cli.terminal.drawing.base import DrawContext
from cli.terminal.drawing.table import event_lines
from domain.events import Move, RoundEnded, RoundStarted
from domain.games import GAMES
from domain.games.truco.moves import Sign
from domain.language import LANGUAGES, Translator
from domain.referee.round_script import round_script
from domain.referee.script_run import run_script
from domain.referee.transcript import transcript
from domain.table.commands import Act, Resign
from domain.table.view import naming_translator
from service.queries.narration import ToldEvent
from tests.quick.domain.properties.samples import PRESETS
from tests.quick.domain.referee.scripts import judge
from tests.support.grids import grid
from tests.support.tables import MemoryTable

REMARKS = ["", " (played by the clock)", " (jugada de un bot)"]
every_size = [(name, seats) for name in GAMES for seats in GAMES[name].seat_counts]


def written(table, events, number, names=()):
    return round_script(table, events, number, names).model_dump(mode="json")


def check_round(table, events, number, translator):
    game, rng = table.game, Random(number)
    starts = [at for at, event in enumerate(events) if isinstance(event, RoundStarted)]
    start, stop = list(pairwise([*starts, len(events)]))[number - 1]
    own = events[start:stop]
    end = next((event for event in own if isinstance(event, RoundEnded)), None)
    script = written(table, events, number, translator.names)

    run = run_script(script)
    assert run.illegal_move is None
    assert run.match.scores == (end or table.match).scores == script_scores(script)
    is_last = number == len(starts) and table.ending == "played_out"
    if not getattr(table.match.options, "open_ended", False):
        assert run.match.winners == (table.match.winners if is_last else ())

    before_vote = own[: own.index(end) + 1] if end else own
    tables = [game.tell(event.seen_by(None), translator) for event in before_vote]
    marked = [
        line + rng.choice(REMARKS) * isinstance(event, Move)
        for line, event in zip(tables, before_vote, strict=True)
    ]
    # A spectator's transcript does not say which signs were made.
    unsigned = [move for move in script["moves"] if " signal " not in move]
    for lines, match in (
        (marked, run_script({**script, "moves": unsigned}).match),
        (list(transcript(1, run, translator)), run.match),
    ):
        again = run_script({**script, "moves": lines})
        assert getattr(again, "match", again) == match
        assert again.illegal_move is None


def script_scores(script):
    return tuple(script["expect"]["scores"])


def play_a_round(name, seats, rules):
    rng = Random(f"{name} {seats} {rules}")
    table = MemoryTable(name, seats, rules, secret=rng.randbytes(32)).filled()
    while not table.state.closing and table.state.match.round_number == 1:
        if rng.random() < 0.1:
            for aside in ("shuffle", "move 0 1"):
                if hasattr(action := table.state.game.parse_action(aside), "type"):
                    table.attempt(Act(rng.randrange(seats), action))
        table.step(rng.choice(["random", "basic"]), rng)
    return table


@grid("name seats", every_size, lambda name, seats: seats in (2, 6))
def test_a_round_gets_the_tables_scores_from_its_script_and_its_transcripts(name, seats):
    for place, rules in enumerate(PRESETS):
        table, language = play_a_round(name, seats, rules), LANGUAGES[(place + seats // 2) % 2]
        is_named = (place + seats // 3) % 2
        translator = naming_translator(table.state, language) if is_named else Translator(language)
        check_round(table.state, table.events, 1, translator)


@pytest.mark.parametrize(
    ("name", "options"),
    [("escoba", {"rounds": 2}), ("truco", {"target": 6, "bets": "traditional"})],
)
def test_later_rounds_carry_the_scores_and_only_the_last_ends_the_game(name, options):
    table = MemoryTable(name, options=options).filled().played_out()
    assert table.state.match.round_number > 1
    for number in range(1, table.state.match.round_number + 1):
        check_round(table.state, table.events, number, Translator())


@pytest.mark.parametrize("name", GAMES)
def test_the_lines_of_a_replay_in_the_terminal_are_read_back(name):
    table = play_a_round(name, 2, "house")
    ended = next(at for at, event in enumerate(table.events) if isinstance(event, RoundEnded))
    for language in LANGUAGES:
        context = DrawContext(table.view("all"), language)
        translator = naming_translator(table.state, language)
        told = (
            ToldEvent.model_construct(
                data=event, actor="seat", sentence=table.state.game.tell(event, translator)
            )
            for event in table.events[:ended]
        )
        lines = [line for event in told for line in event_lines(context, event)]
        script = written(table.state, table.events, 1, translator.names)
        assert judge(script, moves=lines) == judge(script)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_sign_is_written_in_a_script_and_read_back_from_its_transcript(language):
    table = MemoryTable("truco", 4, "traditional", {"signals": True}).filled()
    signs = [f"{place % 4} signal {sign}" for place, sign in enumerate(get_args(Sign))]
    table.play(*signs)
    assert written(table.state, table.events, 1)["moves"] == signs
    for translator in (Translator(language), naming_translator(table.state, language)):
        check_round(table.state, table.events, 1, translator)


def test_a_round_that_was_cut_short_is_written_as_far_as_it_went():
    table = MemoryTable("brisca").filled()
    table.step()
    table.do(Resign(0))
    script = written(table.state, table.events, 1)
    assert (len(script["moves"]), judge(script)["over"]) == (1, None)


def test_the_vote_after_an_open_ended_round_is_left_out():
    table = MemoryTable("escoba", options={"rounds": "open"}).filled()
    while not table.state.match.over:
        table.step()
    table.play("0 continue", "1 stop")
    assert judge(written(table.state, table.events, 1))["over"] == "round"

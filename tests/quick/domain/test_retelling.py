"""Sentences with names say who did what, wherever they are read."""

from functools import reduce

import pytest

from domain.events import PointsScored
from domain.language import LANGUAGES, Translator
from domain.referee.script_run import run_script
from domain.referee.transcript import transcript
from domain.table.chain import GENESIS, hash_commit
from domain.table.commands import Resign
from domain.table.state import evolve
from service.queries.narration import events_in, rounds_in
from service.queries.scenes import Scenes
from service.queries.sheets import sheet_of
from tests.support.tables import MemoryTable

NAMES = ("Ana", "Beto", "Carla", "Dani", "Eva", "Fede")
HANDS = ("7o 6o 4c", "3e 4e 12c", "1b 2c 5e", "1e 2b 5o", "10b 11c 4o", "12b 11e 4b")


def naming(table, language="en"):
    match = table.state.match
    return Translator(language, NAMES[: match.seats], match.sides)


def hashed(table):
    seq, head = 0, GENESIS
    for commit in table.commits:
        yield (each := hash_commit(commit, seq + 1, head, table.secret))
        seq, head = each.seq, each.hash


def told(table, language="en"):
    game, translator = table.state.game, naming(table, language)
    return list(events_in(game, hashed(table), None, translator, scenes=Scenes(table.state)))


def reasons(table, language="en"):
    return [each.sentence for each in told(table, language) if each.type == "points_scored"]


def truco(seats, *moves, hands=HANDS, **options):
    return MemoryTable("truco", seats, "traditional", options).dealt(*hands[:seats]).play(*moves)


ROUNDS = [
    (
        2,
        "0 call truco, 1 accept, 0 fold",
        "Ana folds, so the round goes to Beto: 2 points (truco accepted)",
        "Ana se va al mazo, y la mano es para Beto: 2 puntos (truco querido)",
    ),
    (
        4,
        "0 fold, 1 play 3e, 2 fold",
        "Ana and Carla fold, so the round goes to Beto and Dani: 1 point",
        "Ana y Carla se van al mazo, y la mano es para Beto y Dani: 1 punto",
    ),
    (
        4,
        "0 call truco, 3 decline",
        "Dani declines the truco, in favour of Ana and Carla: 1 point",
        "Dani no quiere el truco, a favor de Ana y Carla: 1 punto",
    ),
    (
        4,
        "0 fold, 1 call envido, 2 accept",
        "Envido accepted: Beto's 27 wins, as Carla says son buenas: 2 points",
        "Envido y «quiero»: gana el 27 de Beto, y Carla dice «son buenas»: 2 puntos",
    ),
    (
        4,
        "0 call envido, 1 call real_envido, 2 accept",
        "Real envido accepted: Ana's 33 wins, as Beto and Dani say son buenas: 5 points"
        " (envido + real envido = 2 + 3)",
        "Real envido y «quiero»: gana el 33 de Ana, y Beto y Dani dicen «son buenas»: 5 puntos"
        " (envido + real envido = 2 + 3)",
    ),
    (
        2,
        "0 call envido, 1 call envido, 0 call falta_envido, 1 decline",
        "Beto declines the falta envido, in favour of Ana: 4 points (envido + envido = 2 + 2)",
        "Beto no quiere la falta envido, a favor de Ana: 4 puntos (envido + envido = 2 + 2)",
    ),
    (
        2,
        "0 call envido, 1 call real_envido, 0 decline",
        "Ana declines the real envido, in favour of Beto: 2 points (envido accepted)",
        "Ana no quiere el real envido, a favor de Beto: 2 puntos (envido querido)",
    ),
]


@pytest.mark.parametrize(("seats", "moves", "english", "spanish"), ROUNDS)
def test_a_reason_names_who_gave_way_and_what_was_raised(seats, moves, english, spanish):
    table = truco(seats, *moves.split(", "))
    assert [reasons(table, language) for language in LANGUAGES] == [[english], [spanish]]


@pytest.mark.parametrize(("seats", "moves", "english", "spanish"), ROUNDS)
def test_the_referee_says_the_same_and_reads_it_back(seats, moves, english, spanish):
    def lines(*more):
        script = {"game": "truco", "rules": "traditional", "moves": [*moves.split(", "), *more]}
        script["hands"] = dict(zip(NAMES[:seats], HANDS, strict=False))
        return [line.strip() for line in transcript(1, run_script(script), Translator())]

    assert english in lines()
    assert lines(english, spanish)[-1].startswith("Valid")
    assert "is illegal" in lines(english.replace("Ana", "Beto").replace("Carla", "Ana"))[-1]


@pytest.fixture(scope="module")
def duels():
    table = MemoryTable("truco", 6, "traditional", {"pica_pica": True}).filled()
    while not table.view(None).state.duels:
        table.play(f"{table.due} fold")
    second = ("call envido", "call real_envido", "accept", "call truco", "decline")
    for move in ("fold", *second, "call truco", "accept", "fold"):
        table.play(f"{table.due} {move}")
    return table


def test_a_duel_names_its_two_seats_and_is_not_called_a_round(duels):
    duellists, checked = (), set()
    for event in told(duels):
        if event.type in ("duel_started", "round_started"):
            duellists = getattr(event.data, "seats", ())
        elif duellists and event.type == "points_scored":
            named = {seat for seat, name in enumerate(NAMES) if name in event.sentence}
            assert named
            assert named <= set(duellists), event.sentence
            assert "round" not in event.sentence
            checked.add(event.data.reason)
    assert checked >= {"all_folded", "call_declined"}


def test_a_reason_is_the_same_in_the_sheet_the_rounds_and_a_stream_that_starts_there(duels):
    game, translator, commits = duels.state.game, naming(duels), list(hashed(duels))
    rounds = list(rounds_in(game, commits, translator, Scenes(duels.state)))
    sheets = [sheet_of(duels.state, duels.events, each.round, translator) for each in rounds[:-1]]

    def table_at(seq):
        return reduce(evolve, [each.commit for each in commits if each.seq <= seq], None)

    streamed = [
        event.sentence
        for commit in commits
        for event in events_in(game, [commit], 0, translator, scenes=Scenes(duels.state, table_at))
        if isinstance(event.data, PointsScored)
    ]
    assert streamed == reasons(duels)
    assert streamed == [point.sentence for each in rounds for point in each.points]
    assert streamed == [reason for sheet in sheets for reason in sheet.reasons]


def test_only_its_holder_is_shown_the_count_of_a_flor():
    table = truco(2, hands=("7o 3o 2o", "3e 4e 12c"), flor=True)
    assert [table.view(viewer).state.flor for viewer in (0, 1, None)] == [32, None, None]
    assert reasons(table) == ["Ana's flor is unopposed: 3 points"]


def test_everybody_sees_an_opening_escoba_until_more_cards_are_dealt():
    table = MemoryTable("escoba", 2, "traditional").dealt(
        "1o 1c 1e", "1b 2c 2e", face_up="2o 3c 4e 6b", stock="5o 5c 5e 5b 6o 6c"
    )
    for _ in range(6):
        shown = {table.view(viewer).state.opening for viewer in (0, 1, None)}
        assert shown == {("2o", "3c", "4e", "6b")}
        table.step()
    assert table.view(0).state.opening == ()


@pytest.mark.parametrize(
    ("led", "turned", "rules", "tie"),
    [
        ("1c", "4o", "traditional", "The card points are tied, so nobody gets the round's point"),
        ("1o", "3o", "house", "Tied at 1 point: it takes a clear lead to win"),
    ],
)
def test_a_tied_game_that_goes_on_says_why(led, turned, rules, tie):
    table = MemoryTable("brisca", 2, rules, {"target": 1})
    table.dealt(led, "2c", face_up=turned, stock="1b", dealer=1)
    table.play(f"0 play {led}", "1 play 2c", "0 play 1b", f"1 play {turned}")
    (ended,) = [each for each in told(table) if each.type == "round_ended"]
    assert table.state.status == "playing"
    assert ended.tie.startswith(tie)
    assert ended.tie in ended.sentence
    assert sheet_of(table.state, table.events, 1, naming(table)).tie == ended.tie


def test_a_game_that_all_sides_share_is_called_a_draw():
    table = MemoryTable("escoba", 2).dealt("1o", "1c").play("0 play 1o", "1 play 1c")
    assert told(table)[-2].sentence == "The game is a draw: the last round is over"


def test_an_ending_names_who_brought_it_about():
    table = truco(4)
    table.do(Resign(2))
    assert told(table)[-2].sentence == "The game goes to Beto and Dani: Carla resigned"

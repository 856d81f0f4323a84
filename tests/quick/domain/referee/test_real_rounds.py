"""A played round gets the table's own scores from what an onlooker could have written down."""

from random import Random

import pytest

from domain.events import RoundEnded
from domain.games import GAMES
from domain.language import LANGUAGES, Translator
from domain.referee.round_script import round_script
from domain.referee.script_run import run_script
from domain.referee.transcript import transcript
from tests.quick.domain.properties.generators import draw_options
from tests.quick.domain.properties.samples import PRESETS
from tests.quick.domain.referee.scripts import judge
from tests.support.grids import grid
from tests.support.tables import MemoryTable

NAMES = ("Ana", "Beto", "Cata", "Dani", "Eva", "Fede")
BATCH = 10


def played_round(name, rng, seats=None, names=(), **options):
    """The script of a table's first round, played at random, and the scores that it gave."""
    game, rules = GAMES[name], rng.choice(PRESETS)
    seats = seats or rng.choice(game.seat_counts)
    drawn = draw_options(game, rules, seats, rng) if rng.random() < 0.7 else {}
    table = MemoryTable(name, seats, rules, drawn | options, secret=rng.randbytes(32)).filled()
    while not (ends := [each for each in table.commits[-1].events if isinstance(each, RoundEnded)]):
        table.step("random", rng)
    script = round_script(table.state, table.events, 1, names[:seats]).model_dump(mode="json")
    return script, list(ends[0].scores)


def less(script, *keys):
    return {key: value for key, value in script.items() if key not in keys}


@grid("batch", range(1000 // BATCH), lambda batch: batch == 0)
@pytest.mark.parametrize("name", ["brisca", "escoba"])
def test_a_round_with_its_stock_removed_gets_the_tables_scores(name, batch):
    for seed in range(batch * BATCH, (batch + 1) * BATCH):
        rng = Random(f"{name} {seed}")
        script, scores = played_round(name, rng)
        some = [rng.choice([hand, "?", hand.split()[0] + " ?"]) for hand in script["hands"]]
        fewer = rng.choice([less(script, "hands", "seats", "dealer"), {**script, "hands": some}])
        for written in (script, fewer):
            verdict = judge(less(written, "stock"))
            assert (verdict.get("scores"), bool(verdict.get("over"))) == (scores, True), seed


@grid("seeds", [range(3), range(3, 60)], lambda seeds: 0 in seeds)
@pytest.mark.parametrize("name", ["brisca", "escoba"])
def test_any_beginning_of_a_true_round_is_valid_with_no_hands_written(name, seeds):
    for seed in seeds:
        rng = Random(f"{name} {seed} begun")
        script, _ = played_round(name, rng)
        for length in rng.sample(range(1, len(script["moves"])), 4):
            begun = {**script, "moves": script["moves"][:length]}
            verdict = less(judge(less(begun, "stock", "hands")), "players")
            assert verdict == judge(begun), (seed, length)


@grid("seeds", [range(2), range(2, 40)], lambda seeds: 0 in seeds)
def test_a_whole_round_of_escoba_shows_its_own_opening_table(seeds):
    for seed in seeds:
        script, scores = played_round("escoba", Random(seed))
        assert judge(less(script, "stock", "hands", "table"))["scores"] == scores


@grid("seeds", [range(2), range(2, 40)], lambda seeds: 0 in seeds)
def test_a_whole_round_of_brisca_needs_only_the_suit_of_trumps(seeds):
    for seed in seeds:
        script, scores = played_round("brisca", Random(seed))
        suit = Translator().form_of(script["trump"][-1], "suit")
        assert judge(less(script, "stock", "hands"), trump=suit)["scores"] == scores


@pytest.mark.parametrize("name", ["brisca", "escoba"])
@pytest.mark.parametrize("language", LANGUAGES)
def test_players_who_are_named_only_in_the_moves_sit_as_they_first_play(name, language):
    script, _ = played_round(name, Random(language), seats=3, names=NAMES)
    plays_alone = less(script, "stock", "hands", "seats", "dealer")
    sentences = [
        sorted(each["sentence"] for each in judge(written, language)["points"])
        for written in (script, plays_alone)
    ]
    assert sentences[0] == sentences[1] != []
    lines = list(transcript(1, run_script(plays_alone), Translator(language)))
    assert judge(plays_alone, moves=lines) == judge(plays_alone)


@grid("seeds", [range(2), range(2, 60)], lambda seeds: 0 in seeds)
@pytest.mark.parametrize("name", ["truco", "brisca", "escoba"])
def test_what_an_onlooker_heard_of_a_true_round_is_never_illegal(name, seeds):
    for seed in seeds:
        rng = Random(f"{name} {seed} heard")
        script, scores = played_round(name, rng, names=NAMES)
        run, language = run_script(script), rng.choice(LANGUAGES)
        events = [event.seen_by(None) for step in run.steps for event in step.events]
        heard = [run.game.tell(event, run.naming(Translator(language))) for event in events]
        verdict = judge(script, moves=heard, stock=None, hands=dict.fromkeys(script["hands"]))
        # At Truco nobody hears the counts that lose, nor who has no flor.
        is_unsettled = name == "truco" and verdict.get("code") == "needs_unseen_card"
        assert is_unsettled or verdict.get("scores") == scores, seed

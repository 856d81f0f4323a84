"""The rating model, and the history that keeps a correction's cost down."""

from contextlib import closing
from itertools import combinations
from random import Random

import pytest
import sqlalchemy as sa

from domain.times import moment
from service.projections import ratings
from service.projections.rating_model import UNRATED, placings, ratings_after
from service.settings import DAY
from service.store.profile import Rating
from service.store.sql import rating_history
from tests.support.rated_log import RatedLog, result_of
from tests.support.sqlite import with_schema


@pytest.fixture
def rated_log(tmp_path):
    with closing(RatedLog(with_schema(f"sqlite:///{tmp_path}/log.db"))) as rated_log:
        yield rated_log


@pytest.fixture
def games_rated(monkeypatch):
    """The players of each game that the model is asked about."""
    asked = []

    def spy(before, placed, repeats):
        asked.append("".join(sorted(each.player_id for each in placed)))
        return ratings_after(before, placed, repeats)

    monkeypatch.setattr(ratings, "ratings_after", spy)
    return asked


def test_among_equals_a_better_place_never_rates_lower():
    rng = Random(1)
    drawn = [[rng.randrange(4) for _ in range(rng.randint(2, 6))] for _ in range(400)]
    for scores in ([2, 2, 2, 1, 0, 0], *drawn):
        players = "abcdef"[: len(scores) * (rng.randint(1, 6 // len(scores)))]
        equal = rng.choice([UNRATED, Rating.of(rng.uniform(5, 45), rng.uniform(1, 8), 9, 4)])
        placed = placings(result_of(players, scores))
        after = ratings_after([equal] * len(placed), placed, [rng.randrange(3), 0])
        by_score = sorted(
            (scores[p.side], new.rating) for p, new in zip(placed, after, strict=True)
        )
        for (low, worse), (high, better) in combinations(by_score, 2):
            assert worse < better if low < high else worse == better, scores


def test_a_side_that_forfeits_loses_rating_whatever_its_score():
    placed = placings(result_of("abcdef", [9, 5, 4, 3, 2, 1], winners=(1,), forfeited=(0,)))
    after = [each.mu for each in ratings_after([UNRATED] * 6, placed, [0])]
    assert after[0] == min(after) < UNRATED.mu


def test_many_games_with_one_rival_are_worth_less_than_wins_over_three_people(rated_log):
    rated_log.add(*(result_of("ab") for _ in range(20)))
    rated_log.add(*(result_of(pair) for pair in ("cd", "dc") * 20))
    rated_log.add(*(result_of(pair) for pair in ("wx", "wy", "wz")))
    rated = {player: each.rating for player, each in rated_log.rated().items()}
    assert max(rated["a"], rated["c"], rated["d"]) < rated["w"]


@pytest.mark.parametrize(("days", "weight"), [(29, 1 / 4), (31, 1)])
def test_a_game_is_a_repeat_for_thirty_days(rated_log, days, weight):
    rated_log.add(result_of("ab"))
    first = rated_log.rated()
    rated_log.add(second := result_of("ab", at=days * DAY * 1000))
    whole, _ = ratings_after([first["a"], first["b"]], placings(second), [0])
    assert rated_log.rated()["a"].mu - first["a"].mu == pytest.approx(
        weight * (whole.mu - first["a"].mu)
    )


def test_a_correction_rates_again_only_the_games_that_it_affects(rated_log, games_rated):
    games = [result_of(pair) for pair in ("ac", "ab", "cd", "xy", "bc", "de", "ce", "xy")]
    rated_log.add(*games)
    rated_log.rated()
    games_rated.clear()
    rated_log.add(games[1].model_copy(update={"winners": (1,)}))
    rated_log.rated()
    assert games_rated == ["ab", "bc", "ce"]


def test_a_new_result_costs_no_more_after_a_longer_history(rated_log):
    steps, costs = [], []

    def count_steps(connection):
        connection.connection.driver_connection.set_progress_handler(lambda: steps.append(1), 1)

    for _ in range(2):
        rated_log.add(*(result_of("ab") for _ in range(rating_history.MOST_REPEATS + 20)))
        rated_log.rated()
        rated_log.add(result_of("ab"))
        sa.event.listen(sa.Engine, "engine_connect", count_steps)
        steps.clear()
        rated_log.ratings.catch_up()
        costs.append(len(steps))
        sa.event.remove(sa.Engine, "engine_connect", count_steps)
    assert 0 < costs[1] < 1.02 * costs[0]


def rated_in_memory(results):
    """Rate each table's last result in the order of their first, with no stored history."""
    found, met = {}, []
    for result in {each.table: each for each in results}.values():
        placed, at = placings(result), moment(result.ended_at)
        if result.winners:
            rivals = (
                each for each in combinations(sorted(placed), 2) if each[0].side != each[1].side
            )
            pairs = [(one.player_id, other.player_id) for one, other in rivals]
            recent = [pair for pair, then in met if then > at - rating_history.REPEAT_MS]
            before = [found.get(each.player_id, UNRATED) for each in placed]
            after = ratings_after(before, placed, [recent.count(pair) for pair in pairs])
            found |= {each.player_id: new for each, new in zip(placed, after, strict=True)}
            met += [(pair, at) for pair in pairs]
    return found


@pytest.mark.parametrize("seed", range(3))
def test_ratings_made_step_by_step_are_those_of_a_rebuild(rated_log, monkeypatch, seed):
    monkeypatch.setattr(rating_history, "ROWS_A_RUN", 12)
    rng, results = Random(seed), []
    for day in range(40):
        seats, sides = rng.choice([(2, 2), (2, 2), (3, 3), (4, 2)])
        scores = [rng.randrange(3) for _ in range(sides)]
        result = result_of(rng.sample("abcdefgh", seats), scores, at=2 * day * DAY * 1000)
        if results and rng.random() < 0.4:
            old = rng.choice(results)
            changes = [{"winners": ()}, {"winners": (1,)}, {"ended_at": result.ended_at}]
            result = old.model_copy(update=rng.choice([*changes, dict(result, table=old.table)]))
        rated_log.add(result)
        results.append(result)
        if rng.random() < 0.5:
            assert rated_log.rated() == rated_in_memory(results)
    step_by_step = rated_log.rated()
    rated_log.ratings.rebuild()
    assert rated_log.rated() == step_by_step == rated_in_memory(results)


def test_ratings_made_from_a_reading_that_a_correction_has_overtaken_are_dropped(
    rated_log, monkeypatch
):
    rated_log.add(game := result_of("ab"))

    def overtaken(*arguments):
        monkeypatch.undo()
        rated_log.add(game.model_copy(update={"winners": (1,)}))
        rated_log.ratings.catch_up()
        return ratings_after(*arguments)

    monkeypatch.setattr(ratings, "ratings_after", overtaken)
    assert {player: each.wins for player, each in rated_log.rated().items()} == {"a": 0, "b": 1}

"""Training and the attack. They need the `train` extra, so each test imports what it uses."""

from functools import partial

import numpy as np
import pytest
from click.testing import CliRunner

from worker.bots.network import Network
from worker.bots.truco.features import FEATURES, write_features
from worker.bots.truco.position import Move, Position
from worker.bots.truco.strategy import LEANS
from worker.bots.truco.training import simulator


def timid(inputs, allowed):
    """It declines every call that it may, and otherwise plays its best card."""
    liking = np.zeros(len(Move))
    liking[[Move.DECLINE, Move.BEST_CARD, Move.ACCEPT]] = 3, 2, 1
    return np.eye(len(Move))[np.where(allowed, liking, -1).argmax(axis=1)]


@pytest.mark.parametrize("name", LEANS)
def test_the_compiled_features_and_moves_are_those_of_the_plain_code(name):
    from worker.bots.truco.training import compiled
    from worker.bots.truco.training.tables import training_tables

    def plain(record):
        return Position(**{field: record[field].copy() for field in record.dtype.names})

    rng = np.random.default_rng(0)
    positions = training_tables(name, (0, 1), 60, rng).positions
    while len(rows := np.flatnonzero(~positions["over"])):
        inputs, row = np.empty((len(rows), compiled.INPUTS), np.float32), np.empty(FEATURES)
        compiled.observe(positions, rows, inputs, np.empty(len(rows)))
        twins, moves, legal = [plain(each) for each in positions[rows]], [], np.empty(len(Move))
        for now, seen in zip(twins, inputs, strict=True):
            write_features(now, row)
            np.testing.assert_allclose(seen[:FEATURES], row, atol=1e-4)
            simulator.write_legal(now, legal)
            moves.append(rng.choice(np.flatnonzero(legal)))
            simulator.make(now, moves[-1])
        compiled.make_all(positions, rows, np.array(moves))
        for now, record in zip(twins, positions[rows], strict=True):
            np.testing.assert_equal(vars(now), vars(plain(record)))


def test_training_makes_the_same_file_for_a_seed(tmp_path):
    from worker.bots.truco.training.__main__ import main

    def trained(seed):
        out = tmp_path / "strategy.npz"
        CliRunner().invoke(main, f"--seed {seed} --lessons 2 --out {out}", catch_exceptions=False)
        return [Network.load(out, name).weights[0].tolist() for name in LEANS]

    assert trained(3) == trained(3) != trained(4)


def test_duplicate_deals_leave_no_luck_between_two_players_that_never_mix():
    from worker.bots.truco.training.matches import home_wins
    from worker.bots.truco.training.tables import TRADITIONAL

    wins = home_wins(TRADITIONAL, timid, timid, 50, np.random.default_rng(0))
    assert wins.sum(axis=1).tolist() == [1] * 50


def test_an_attack_learns_to_farm_a_player_who_declines_every_call():
    from worker.bots.truco.training.attack import best_move, train_attacker
    from worker.bots.truco.training.matches import home_wins
    from worker.bots.truco.training.selfplay import untrained
    from worker.bots.truco.training.tables import TRADITIONAL

    def wins(network):
        return home_wins(TRADITIONAL, partial(best_move, network), timid, 100, rng).mean()

    rng = np.random.default_rng(0)
    start = untrained(rng)
    start.biases[-1][Move.BEST_CARD] = 1
    *_, attacker = train_attacker(timid, start, 100, 512, rng)
    assert wins(start) < 0.9 < 0.97 < wins(attacker)

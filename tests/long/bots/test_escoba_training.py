import numpy as np
import pytest

from worker.bots.escoba.lookahead import NETWORK
from worker.bots.escoba.training import generation
from worker.bots.escoba.training.selfplay import play_round
from worker.bots.network import Network


def test_training_repeats_itself_and_brings_the_network_nearer_its_targets(monkeypatch):
    training = pytest.importorskip("worker.bots.escoba.training.__main__")
    monkeypatch.setattr(generation, "ROUNDS_A_GENERATION", 2)
    trained, again = (training.train(play_round, seed=0, generations=1) for _ in range(2))
    assert all(map(np.array_equal, trained.weights, again.weights))
    rng = np.random.default_rng(0)
    untrained = Network.untrained(training.WIDTHS, rng)
    turns = generation.generation(play_round, untrained, rng)
    assert training.loss(trained, turns) < training.loss(untrained, turns) / 2


def test_the_compiled_round_is_the_round_that_python_plays(monkeypatch):
    compiled = pytest.importorskip("worker.bots.escoba.training.compiled")
    monkeypatch.setattr(generation, "ROUNDS_A_GENERATION", 4)
    slow, fast = (
        generation.generation(each, NETWORK, np.random.default_rng(0))
        for each in (play_round, compiled.compiled_round())
    )
    assert np.allclose(slow, fast, atol=1e-3, equal_nan=True)

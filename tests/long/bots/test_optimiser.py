import numpy as np
import pytest

from worker.bots.network import Network


def test_the_optimiser_fits_a_curve_and_leaves_earlier_networks_alone():
    optimiser = pytest.importorskip("worker.bots.optimiser")

    def loss(network, rows, targets):
        return ((network.forward(rows) - targets) ** 2).mean()

    rng = np.random.default_rng(0)
    rows = rng.standard_normal((64, 2), np.float32)
    learner = optimiser.Optimiser(Network.untrained((2, 16, 16, 2), rng), loss)
    untrained = learner.network
    losses = [learner.step(0.02, rows, abs(rows)) for _ in range(200)]
    assert loss(untrained, rows, abs(rows)) == pytest.approx(losses[0])
    assert loss(learner.network, rows, abs(rows)) < losses[0] / 100

import numpy as np
import pytest

from tests.quick.worker.bots.test_brisca_expert import practice_turns
from worker.bots.brisca.expert import TWO_SEATS
from worker.bots.brisca.rollouts import logits
from worker.bots.brisca.training.tables import duel
from worker.bots.network import Network


@pytest.mark.parametrize("advantage", [1, -1])
def test_a_card_that_did_better_than_expected_becomes_likelier(advantage):
    losses = pytest.importorskip("worker.bots.brisca.training.losses")
    from worker.bots.optimiser import Optimiser

    turn = practice_turns()[-1]
    first_slot = np.tile(np.float32([1 / 3, 0, 0]), (len(turn.inputs), 1))
    turn = turn._replace(played=first_slot, targets=turn.expected + advantage)
    seen = turn.inputs[:, : len(TWO_SEATS.weights[0])]
    player = Network.untrained((seen.shape[1], 8, 3), np.random.default_rng(0))
    optimiser = Optimiser(player, losses.player_loss)
    for _ in range(10):
        optimiser.step(0.01, turn, 0.0)
    assert ((advantage * optimiser.network.forward(seen)).argmax(1) == 0).all()


def test_training_repeats_itself_and_writes_what_the_expert_loads(tmp_path, monkeypatch):
    training = pytest.importorskip("worker.bots.brisca.training.__main__")
    monkeypatch.setattr(training, "DEALS_A_BATCH", 8)
    monkeypatch.setattr("sys.argv", ["", "--batches", "6", "--out", str(tmp_path / "new.npz")])
    training.main()
    deals = duel(5, np.random.default_rng(0))
    written = [
        logits(Network.load(tmp_path / "new.npz", name), deals) for name in ("duel", "crowd")
    ]
    again = [logits(network, deals) for network in training.train(training.SEED, 6)]
    assert np.isfinite(written).all()
    assert np.array_equal(written, again)
    assert not np.array_equal(*written)

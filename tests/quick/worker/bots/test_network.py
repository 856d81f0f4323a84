"""The network that the trained bots share."""

import numpy as np
import pytest

from worker.bots.network import Network, save_networks


def test_only_the_hidden_layers_are_rectified():
    network = Network(
        weights=(np.array([[1.0, -1.0]]), np.array([[1.0], [2.0]])),
        biases=(np.array([0.0, 1.0]), np.array([-10.0])),
    )
    assert network.forward(np.array([[3.0], [-3.0]])).tolist() == [[-7], [-2]]


def test_each_network_in_a_file_is_read_back_by_its_name(tmp_path):
    rng, path = np.random.default_rng(0), tmp_path / "weights"
    networks = {"one": Network.untrained((3, 2), rng), "one2": Network.untrained((3, 4, 5, 2), rng)}
    save_networks(path, **networks)
    rows = rng.standard_normal((4, 3))
    for name, network in networks.items():
        assert np.array_equal(Network.load(path, name).forward(rows), network.forward(rows))
    with pytest.raises(KeyError, match="no network named two"):
        Network.load(path, "two")


def test_a_file_that_would_run_code_is_refused(tmp_path):
    np.savez(tmp_path / "bad.npz", **{"bad.weights.0": np.array([print])})
    with pytest.raises(ValueError, match="allow_pickle"):
        Network.load(tmp_path / "bad.npz", "bad")

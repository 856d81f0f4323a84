"""What the network's outputs mean: how many more points than its rivals a side can still expect."""

from pathlib import Path

from worker.bots.network import Floats, Network

WEIGHTS = Path(__file__).with_name("network.npz")
# Cards, oros, the 7 of oros, the 7s or the setenta, and all other points.
MARGINS = 5
# The margins against wary rivals, and then those against greedy ones.
OUTPUTS = 2 * MARGINS


def points_to_come(network: Network, rows: Floats, greed: float) -> Floats:
    """The expected margin for each row of features, given the chance that the rivals are greedy."""
    points: Floats = network.forward(rows) @ ([1 - greed] * MARGINS + [greed] * MARGINS)
    return points

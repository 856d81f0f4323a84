"""Where the trained networks are kept, and how their outputs are read."""

from pathlib import Path

import numpy as np

from worker.bots.brisca.codes import Flags, Floats
from worker.bots.network import Network

WEIGHTS = Path(__file__).with_name("networks.npz")


def outputs(network: Network, columns: Floats) -> Floats:
    """The network works in rows, and the deals in columns."""
    return np.ascontiguousarray(network.forward(columns.T).T)


def chances(logits: Floats, legal: Flags) -> Floats:
    """The chance of playing each slot, from a network's outputs."""
    logits = np.where(legal, logits, -np.inf)
    # The floor keeps the arithmetic out of slow subnormal numbers.
    odds = np.exp(np.maximum(logits - logits.max(0), -20)) * legal
    shares: Floats = odds / odds.sum(0)
    return shares

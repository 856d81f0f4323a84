"""Gradient descent for every trained bot, by JAX and Optax from the `train` extra."""

import os
from collections.abc import Callable
from functools import partial
from typing import Any

import jax
import numpy as np
import optax

from worker.bots.network import Network

# Set these before JAX first computes. The matrices are too small to gain from more threads, and a
# fixed number of them makes a seed give the same weights on any number of cores.
os.environ.setdefault("PJRT_NPROC", "1")
jax.config.update("jax_cpu_enable_async_dispatch", False)

Loss = Callable[..., Any]


class Optimiser:
    """Muon for the weights into hidden layers, and Adam for the rest. Rates are on Adam's scale.

    `loss(network, *batch)` returns one number, worked out with `jax.numpy`. It is compiled once for
    each shape of batch, so batches should come in few sizes.
    """

    def __init__(self, network: Network, loss: Loss) -> None:
        hidden = [optax.contrib.MuonDimensionNumbers()] * (len(network.weights) - 1)
        by_layer: Any = (*hidden, None), None
        method = optax.contrib.muon(
            learning_rate=1.0,
            beta=0.9,
            adam_b2=0.99,
            weight_decay=0.02,
            consistent_rms=0.2,
            muon_weight_dimension_numbers=Network(*by_layer),
        )
        self._state = network, method.init(network)
        self._step = jax.jit(partial(_step, method, loss))

    @property
    def network(self) -> Network:
        """As trained so far, in NumPy arrays that later steps leave alone."""
        network: Network = jax.tree.map(np.array, self._state[0])
        return network

    def step(self, rate: float, *batch: Any) -> float:
        """Learn from one batch of arrays, numbers or named tuples of them, and return its loss."""
        self._state, loss = self._step(*self._state, rate, batch)
        return float(loss)


def _step(method: Any, loss: Loss, network: Network, moments: Any, rate: float, batch: Any) -> Any:
    value, gradients = jax.value_and_grad(loss)(network, *batch)
    updates, moments = method.update(gradients, moments, network)
    return (optax.apply_updates(network, optax.tree.scale(rate, updates)), moments), value

"""What the player and its critic learn from a batch of turns."""

from typing import Any

import jax
import jax.numpy as jnp

from worker.bots.brisca.training.selfplay import Turns
from worker.bots.network import Network

# How far the steps after one batch of deals may change the chance of a card, as a ratio.
CLIP_RANGE = 0.3
ILLEGAL_LOGIT = -1e9


def player_loss(player: Network, turns: Turns, entropy_bonus: float) -> Any:
    """Proximal policy optimisation, with the critic as its baseline."""
    logits = player.forward(turns.inputs[:, : len(player.weights[0])])
    logs = jax.nn.log_softmax(jnp.where(turns.legal, logits, ILLEGAL_LOGIT))
    chances = jnp.exp(logs)
    ratio = (chances * (turns.played > 0)).sum(1) / turns.played.sum(1)
    advantage = (turns.targets - turns.expected)[:, 0]
    clipped = jnp.clip(ratio, 1 - CLIP_RANGE, 1 + CLIP_RANGE)
    gain = jnp.minimum(jnp.minimum(ratio, 3) * advantage, clipped * advantage)
    return (entropy_bonus * (chances * logs).sum(1) - gain).mean()


def critic_loss(critic: Network, turns: Turns) -> Any:
    return (turns.is_side * (critic.forward(turns.inputs) - turns.targets) ** 2).sum(1).mean()

"""A generation of rounds at assorted tables, as rows to learn from."""

from collections.abc import Callable

import numpy as np

from domain.games.escoba.options import preset
from worker.bots.escoba.features import FEATURES
from worker.bots.escoba.from_view import rules_of
from worker.bots.escoba.network import OUTPUTS
from worker.bots.escoba.position import Rules
from worker.bots.escoba.training.rivals import draw_rivals
from worker.bots.network import Floats, Network

ROUNDS_A_GENERATION = 500
EXPLORATION_NOISE = 0.1

# The commonest tables with their shares of the rounds. The rest have options drawn at random.
COMMON_RULES = (
    (rules_of(preset("traditional", 2), 2), 0.45),
    (rules_of(preset("house", 2), 2), 0.25),
    (rules_of(preset("traditional", 4), 4), 0.15),
)


def draw_rules(rng: np.random.Generator) -> Rules:
    luck = rng.random()
    for rules, share in COMMON_RULES:
        if (luck := luck - share) < 0:
            return rules
    seats, duty, scoring = int(rng.integers(2, 7)), rng.integers(3), rng.integers(3)
    return Rules(
        seats=seats,
        sides=int(rng.choice([sides for sides in range(2, 7) if seats % sides == 0])),
        deck=int(rng.choice([36, 40, 40, 48])),
        card_must_capture=bool(duty == 0),
        hand_must_capture=bool(duty == 1),
        penalty=int(rng.choice([0, 1, 1, 2])) if duty == 2 else 0,
        sweep_of_four=rng.random() < 0.25,
        setenta=bool(scoring == 0),
        fournier=bool(scoring == 1),
    )


def generation(
    play_round: Callable[..., None], network: Network, rng: np.random.Generator
) -> Floats:
    """A row for each turn that the network played: its features, and then its targets or NaN."""
    turns = []
    for _ in range(ROUNDS_A_GENERATION):
        rules = draw_rules(rng)
        others = draw_rivals(rules, rng)
        rows = np.empty((rules.deck - 4, FEATURES), np.float32)
        targets = np.full((len(rows), OUTPUTS), np.nan, np.float32)
        noise = EXPLORATION_NOISE * rng.standard_normal((len(rows), 8), np.float32)
        play_round(network, rules, others, rng.permutation(rules.deck), noise, rows, targets)
        is_own = others.seats >> np.arange(len(rows)) % rules.seats & 1 == 0
        turns.append(np.hstack([rows[is_own], targets[is_own]]))
    return np.vstack(turns)

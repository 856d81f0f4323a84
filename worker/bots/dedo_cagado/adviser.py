"""What a draw costs in Dedo Cagado: how much likelier it was to be an ace, times an ace's harm."""

from random import Random

from domain.actions import Action
from domain.cards import DECKS, number, without
from domain.games.dedo_cagado.moves import Discard, Draw, MoveCard, Shuffle
from domain.games.dedo_cagado.options import LEFT_OUT, DedoCagadoOptions
from domain.games.dedo_cagado.round import DedoCagadoState
from worker.bots.dedo_cagado.expert import choose
from worker.bots.dedo_cagado.reasons import offered
from worker.bots.dedo_cagado.tracking import ACE
from worker.bots.observation import Observation
from worker.bots.race import Cost

JUDGED, PLAIN = (Draw, Discard, MoveCard, Shuffle), Draw
GAMES_PLAYED_OUT = 300
# Among three seats or more, cards can go round for ever without meeting their pairs.
MOST_DRAWS = 300

prefer = choose


def cost(observation: Observation, best: Action, played: Action, rng: Random) -> Cost:
    if not (isinstance(best, Draw) and isinstance(played, Draw)):
        return Cost()  # Against rivals who draw at random, the order of a hand is worth nothing.
    view, state = observation.view, observation.view.state
    assert isinstance(state, DedoCagadoState)
    assert isinstance(view.options, DedoCagadoOptions)
    assert view.seat is not None
    left_out = LEFT_OUT[view.options.deck]
    cards = offered(observation)
    (_, safer), (_, riskier) = cards[best.position], cards[played.position]
    hidden = [*map(number, without(DECKS[40], *left_out, *state.discarded, *state.hand))]
    plain = [each for each in hidden if each != ACE]
    if safer == riskier or ACE not in hidden or not plain:
        return Cost()
    sizes = [size - (seat == state.source) for seat, size in enumerate(state.hand_sizes)]
    right, harm = -1 if view.options.direction == "clockwise" else 1, 0
    for seed in (rng.getrandbits(64) for _ in range(GAMES_PLAYED_OUT)):
        for drawn, sign in ((ACE, 1), (rng.choice(plain), -1)):
            luck, others = Random(seed), hidden.copy()
            others.remove(drawn)
            hands = _dealt(others, [*sizes[: view.seat], 0, *sizes[view.seat + 1 :]], luck)
            for held in (*map(number, state.hand), drawn):
                hands[view.seat] ^= {held}
            harm += sign * (_loser(hands, view.seat, right, luck) == view.seat)
    return Cost((riskier - safer) * harm / GAMES_PLAYED_OUT)


def round_worth(observation: Observation) -> float:
    return 1


def _dealt(numbers: list[int], sizes: list[int], rng: Random) -> list[set[int]]:
    """Hands of these sizes, with as few pairs as may be. A pair that is dealt is laid down."""
    hands: list[set[int]] = [set() for _ in sizes]
    rng.shuffle(numbers)
    for each in numbers:
        with_room = [seat for seat, size in enumerate(sizes) if size]
        seat = max(with_room, key=lambda seat: (each not in hands[seat], sizes[seat]))
        hands[seat] ^= {each}
        sizes[seat] -= 1
    return hands


def _loser(hands: list[set[int]], last_to_draw: int, right: int, rng: Random) -> int | None:
    """Every seat draws at random, and lays down its pairs at once."""
    holders = [seat for seat, hand in enumerate(hands) if hand]
    for _ in range(MOST_DRAWS):
        if len(holders) == 1:
            return holders[0]
        seat = last_to_draw = next((each for each in holders if each > last_to_draw), holders[0])
        source = holders[(holders.index(seat) + right) % len(holders)]
        drawn = {rng.choice([*hands[source]])}
        hands[source] -= drawn
        hands[seat] ^= drawn
        holders = [each for each in holders if hands[each]]
    return None

"""Why a move of Dedo Cagado is advised, and what was wrong with another."""

from domain.actions import Action
from domain.cards import number
from domain.games.dedo_cagado.moves import Discard, Draw, MoveCard
from domain.games.dedo_cagado.options import LEFT_OUT, DedoCagadoOptions
from domain.games.dedo_cagado.round import DedoCagadoState
from worker.bots.dedo_cagado.tracking import ACE, TrackedCard, Tracker, count_aces
from worker.bots.observation import Observation
from worker.bots.reasons import Claim, Ground


class Why(Ground):
    PAIR = (
        "{cards:cards} are a pair, and whoever runs out of cards is safe",
        "{cards:cards} hacen pareja, y se salva quien se queda sin cartas",
    )
    LAST_PAIR = (
        "laying down this pair empties the hand, and an empty hand is safe",
        "con esta pareja se acaban las cartas, y quien no tiene cartas se salva",
    )
    SHUFFLE = (
        "the others saw where the last card drawn went, and a shuffle hides it",
        "los demás vieron dónde quedó la última carta robada, y barajar la esconde",
    )
    HABIT = (
        "the rival has always drawn from the same part of a hand, so the ace goes there",
        "el rival siempre ha robado del mismo sitio, así que el as va ahí",
    )
    ONLY_CARD = "it is the only card to draw", "es la única carta que se puede robar"
    KNOWN = (
        "that card is known to be {card:card}",
        "se sabe que esa carta es {card:card}",
    )
    PAIRS_WITH = "it makes a pair with {card:card}", "hace pareja con {card:card}"
    NO_ACE = "only an ace can be left without a pair", "solo un as puede quedarse sin pareja"
    AVOIDS_ACE = (
        "the {position:ordinal} card is known to be {card:card}, so it is the one to avoid",
        "se sabe que la {position:ordinal} carta es {card:card}, así que hay que evitarla",
    )
    HOLDS_ODD_CARD = (
        "the only ace left is already in this hand, so no draw can bring it",
        "el único as que queda ya está en esta mano, así que no se puede robar",
    )
    BLIND = (
        "nothing seen so far tells these cards apart, so any is as good",
        "nada de lo visto distingue estas cartas, así que da igual cuál",
    )
    SAFEST = (
        "going by the draws so far, no card there is less likely to be an ace",
        "por lo robado hasta ahora, ninguna de esas cartas tiene menos riesgo de ser un as",
    )
    BEST_CHANCE = (
        "going by the draws so far, it has the best chance of a useful pair",
        "por lo robado hasta ahora, es la que más promete una pareja útil",
    )


class Fault(Ground):
    DREW_ACE = (
        "the card drawn was known to be {card:card}",
        "se sabía que la carta robada era {card:card}",
    )
    RISKIER = (
        "the card drawn was likelier to be an ace",
        "la carta robada tenía más riesgo de ser un as",
    )
    KEPT_ACE = (
        "the card drawn was less likely to pair the ace in hand",
        "con la carta robada era más difícil emparejar el as propio",
    )


def offered(observation: Observation) -> list[tuple[TrackedCard, float]]:
    """The cards to draw from, as far as they can be followed, each with its chance of an ace."""
    state = observation.view.state
    assert isinstance(state, DedoCagadoState)
    assert state.source is not None
    tracker = Tracker(_aces_dealt(observation), observation.history())
    return [(held, tracker.ace_chance(held)) for held in tracker.hands[state.source]]


def reason(observation: Observation, action: Action) -> list[Claim]:
    if isinstance(action, Discard):
        is_last = len(observation.view.state.hand) == len(action.cards)
        return [Why.LAST_PAIR() if is_last else Why.PAIR(cards=action.cards)]
    if isinstance(action, Draw):
        return _for_drawing(observation, action.position)
    return [Why.HABIT() if isinstance(action, MoveCard) else Why.SHUFFLE()]


def fault(observation: Observation, best: Action, played: Action) -> Claim | None:
    if not (isinstance(best, Draw) and isinstance(played, Draw)):
        return None
    cards = offered(observation)
    (_, advised), (drawn, chance) = cards[best.position], cards[played.position]
    if chance > advised:
        return Fault.DREW_ACE(card=drawn.card) if drawn.card else Fault.RISKIER()
    holds_ace = count_aces(observation.view.state.hand)
    return Fault.KEPT_ACE() if chance < advised and holds_ace else None


def _for_drawing(observation: Observation, position: int) -> list[Claim]:
    state, cards = observation.view.state, offered(observation)
    assert isinstance(state, DedoCagadoState)
    (held, chance), chances = cards[position], [chance for _, chance in cards]
    if len(cards) == 1:
        return [Why.ONLY_CARD()]
    if held.card:
        twins = [card for card in state.hand if number(card) == number(held.card)]
        return [Why.KNOWN(card=held.card), Why.PAIRS_WITH(card=twins[0]) if twins else Why.NO_ACE()]
    aces = count_aces(state.hand)
    if aces == 1 == _aces_dealt(observation) - count_aces(state.discarded):
        return [Why.HOLDS_ODD_CARD()]
    for place, (other, _) in enumerate(cards):
        if other.card and number(other.card) == ACE and not aces:
            return [Why.AVOIDS_ACE(position=place, card=other.card)]
    if len(set(chances)) == 1 and not any(other.card for other, _ in cards):
        return [Why.BLIND()]
    return [Why.SAFEST() if chance == min(chances) else Why.BEST_CHANCE()]


def _aces_dealt(observation: Observation) -> int:
    options = observation.view.options
    assert isinstance(options, DedoCagadoOptions)
    return 4 - count_aces(LEFT_OUT[options.deck])

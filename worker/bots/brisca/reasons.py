"""Why a move of Brisca is advised, and what was wrong with another."""

from domain.actions import Action, Play
from domain.cards import Card, Cards, suit, without
from domain.events import SeatCard
from domain.games.brisca.moves import Exchange
from domain.games.brisca.tricks import POINTS, RANK, beats, card_points, winning
from domain.table.view import View
from worker.bots.brisca.from_view import Knowledge
from worker.bots.observation import Observation
from worker.bots.reasons import Claim, Common, Ground

HALF_THE_POINTS = 60


class Why(Ground):
    EXCHANGE = (
        "it swaps {card:card} for {taken:card}, a higher trump, and does not use up the turn",
        "cambia {card:card} por {taken:card}, un triunfo más alto, y no gasta el turno",
    )
    TAKES = "{card:card} takes the trick", "{card:card} se lleva la baza"
    SECURES = (
        "no card that a rival may hold beats {card:card}",
        "ninguna carta que pueda tener un rival gana a {card:card}",
    )
    PARTNER_HAS_IT = (
        "the trick is safe with a partner's card, {card:card}",
        "la baza ya es del compañero, con {card:card}",
    )
    PARTNER_AHEAD = (
        "a partner is ahead with {card:card}",
        "un compañero va ganando con {card:card}",
    )
    PARTNER_FOLLOWS = "a partner is still to play", "aún tiene que jugar un compañero"
    BANKS = "that banks {points} points", "así se suman {points} tantos"
    WINS_ROUND = (
        "that makes {total} of the 120 points, enough for the round",
        "así se llega a {total} de los 120 tantos, que dan la mano",
    )
    GOES_AHEAD = (
        "{card:card} goes ahead in a trick worth {points} points",
        "{card:card} se pone delante en una baza de {points} tantos",
    )
    BEATEN_BY = (
        "{card:card} loses to {count} of the {possible} cards that a rival may hold",
        "{card:card} pierde con {count} de las {possible} cartas que puede tener un rival",
    )
    RISKS_NOTHING = (
        "{card:card} risks no points and no trump",
        "{card:card} no arriesga tantos ni triunfos",
    )
    CHEAPEST = (
        "no card that may be played risks fewer points than {card:card}",
        "ninguna carta jugable arriesga menos tantos que {card:card}",
    )
    CANNOT_BEAT = "no card in hand beats {card:card}", "ninguna carta propia gana a {card:card}"
    EMPTY_TRICK = "there are no points on the table to win", "en la mesa no hay tantos que ganar"
    LETS_GO = (
        "{card:card} lets the {points} points on the table go",
        "{card:card} deja pasar los {points} tantos de la mesa",
    )
    DRAWS_TURNED = (
        "losing this trick draws the turned card, {card:card}",
        "quien pierde esta baza roba la muestra, {card:card}",
    )
    EXPERTS_CHOICE = (
        "{card:card} is the card that the expert would miss least",
        "{card:card} es la carta que el experto menos echaría en falta",
    )


class Fault(Ground):
    NO_EXCHANGE = "playing a card first passed that up", "jugar antes una carta lo dejó pasar"
    GAVE = (
        "{card:card} left a trick worth {points} points to a rival",
        "{card:card} dejó al rival una baza de {points} tantos",
    )
    RISKED = (
        "{card:card} put its {points} points at risk",
        "{card:card} puso en riesgo sus {points} tantos",
    )
    SPENT_TRUMP = "{card:card} spent a trump", "{card:card} gastó un triunfo"
    BANKED_LESS = (
        "{card:card} banked {points} points fewer",
        "{card:card} sumó {points} tantos menos",
    )


class _Trick:
    """The trick as it would stand with this card in it."""

    def __init__(self, view: View, card: Card) -> None:
        assert view.seat is not None
        known = Knowledge(view)
        state, seats, sides = known.state, known.rules.seats, known.rules.sides
        self.known, self.card, self.trumps = known, card, suit(known.turned)
        self.side = view.seat % sides
        plays = (*state.trick, SeatCard(seat=view.seat, card=card))
        self.top, self.points = winning(plays, self.trumps), card_points(p.card for p in plays)
        self.is_ours = self.top.seat % sides == self.side
        later = [(view.seat + n) % seats for n in range(1, seats - len(state.trick))]
        rivals = [seat for seat in later if seat % sides != self.side]
        self.is_last = not later
        # What the rivals who are yet to play may hold.
        self.possible = [held for seat in rivals for held in known.known[seat]]
        if any(state.hand_sizes[seat] > len(known.known[seat]) for seat in rivals):
            placed = (known.turned, *(held for hand in known.known for held in hand))
            self.possible += without((*known.unplayed,), *placed)
        self.threats = sum(beats(held, self.top.card, self.trumps) for held in self.possible)
        self.is_safe = self.is_ours and not self.threats
        self.is_lost = not self.is_ours and len(rivals) == len(later)

    def is_trump(self, card: Card) -> bool:
        return suit(card) == self.trumps

    def worth(self, card: Card) -> tuple[bool, int]:
        return self.is_trump(card), RANK[card]


def reason(observation: Observation, action: Action) -> list[Claim]:
    view = observation.view
    if isinstance(action, Exchange):
        return [Why.EXCHANGE(card=action.card, taken=Knowledge(view).turned)]
    assert isinstance(action, Play)
    trick = _Trick(view, action.card)
    playable = tuple(each.card for each in view.legal if isinstance(each, Play))
    if trick.is_safe:
        return _for_winning(trick)
    if len(view.legal) == 1:
        return [Common.ONLY_MOVE()]
    if trick.top.card == action.card:
        return _for_going_ahead(trick, playable)
    if trick.is_ours:
        return [Why.PARTNER_AHEAD(card=trick.top.card), _for_parting_with(trick, playable)]
    return [_for_losing(trick, playable), _for_parting_with(trick, playable)]


def fault(observation: Observation, best: Action, played: Action) -> Claim | None:
    if not isinstance(played, Play):
        return None
    if not isinstance(best, Play):
        return Fault.NO_EXCHANGE()
    card = played.card
    better, worse = _Trick(observation.view, best.card), _Trick(observation.view, card)
    if worse.is_lost and worse.points > (0 if better.is_ours else better.points):
        return Fault.GAVE(card=card, points=worse.points)
    if not worse.is_safe and POINTS[card] > POINTS[best.card]:
        return Fault.RISKED(card=card, points=POINTS[card])
    if worse.is_trump(card) and not worse.is_trump(best.card):
        return Fault.SPENT_TRUMP(card=card)
    if better.is_safe and worse.is_safe and better.points > worse.points + 1:
        return Fault.BANKED_LESS(card=card, points=better.points - worse.points)
    return Common.WORTH_KEEPING(card=card)


def _for_winning(trick: _Trick) -> list[Claim]:
    ground = Why.TAKES if trick.is_last else Why.SECURES
    claim = (ground if trick.top.card == trick.card else Why.PARTNER_HAS_IT)(card=trick.top.card)
    before = trick.known.state.points[trick.side]
    total = before + trick.points
    if before <= HALF_THE_POINTS < total and not trick.known.rules.counts_card_points:
        return [claim, Why.WINS_ROUND(total=total)]
    return [claim, Why.BANKS(points=trick.points)] if trick.points else [claim, *_keeps(trick)]


def _for_going_ahead(trick: _Trick, playable: Cards) -> list[Claim]:
    card = trick.card
    odds = Why.BEATEN_BY(card=card, count=trick.threats, possible=len(trick.possible))
    if trick.points > POINTS[card]:
        return [Why.GOES_AHEAD(card=card, points=trick.points), odds]
    keeps = _keeps(trick)
    if POINTS[card] == min(POINTS[each] for each in playable):
        return [_for_parting_with(trick, playable), *keeps]
    return [odds, *(keeps or [Why.EXPERTS_CHOICE(card=card)])]


def _for_losing(trick: _Trick, playable: Cards) -> Claim:
    known, on_table = trick.known, trick.points - POINTS[trick.card]
    if not any(beats(each, trick.top.card, trick.trumps) for each in playable):
        return Why.CANNOT_BEAT(card=trick.top.card)
    if POINTS[trick.card] and not trick.is_lost:
        return Why.PARTNER_FOLLOWS()
    if known.state.stock_size == known.rules.seats == 2:
        return Why.DRAWS_TURNED(card=known.turned)
    return Why.LETS_GO(card=trick.card, points=on_table) if on_table else Why.EMPTY_TRICK()


def _for_parting_with(trick: _Trick, playable: Cards) -> Claim:
    card = trick.card
    if not POINTS[card] and not trick.is_trump(card):
        return Why.RISKS_NOTHING(card=card)
    if POINTS[card] == min(POINTS[each] for each in playable):
        return Why.CHEAPEST(card=card)
    return next(iter(_keeps(trick)), Why.EXPERTS_CHOICE(card=card))


def _keeps(trick: _Trick) -> list[Claim]:
    """The trumps and the cards with points that are worth more than the one played."""
    better = tuple(
        each
        for each in trick.known.state.hand
        if trick.worth(each) > trick.worth(trick.card) and (POINTS[each] or trick.is_trump(each))
    )
    return [Common.KEEPS(cards=better)] if better else []

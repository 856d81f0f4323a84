"""From a script to a match and its deal, if the cards could have been dealt that way."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count, filterfalse

from domain.cards import DECKS, SUITS, UNSEEN, Card, Cards, is_unseen, suit, without
from domain.events import CardsDealt, Move
from domain.game import AnyGame, AnyMatch
from domain.games import GAMES
from domain.language import Phrase, Refusal
from domain.malformed import WHOLE, Malformed, ambiguous
from domain.referee.refusals import Unreadable, hand_of
from domain.referee.script import LONGEST_NAME, Script
from domain.referee.speakers import Speakers

FACE_UP_KEYS = sorted({game.face_up_key for game in GAMES.values() if game.face_up_key})


def written_match(game: AnyGame, script: Script, speakers: Speakers) -> AnyMatch | Refusal:
    """The match just before the deal."""
    seats = len(script.hands) if script.seats is None else script.seats
    options = game.resolve(script.rules, seats, script.options)
    if isinstance(options, Refusal):
        return options
    if len(script.hands) != seats:
        return Unreadable.HAND_COUNT(seats=seats, count=len(script.hands))
    match = game.start(seats, options)
    if script.duels and not game.first_duel(match):
        return Unreadable.NO_DUELS()
    dealer = seats - 1 if script.dealer is None else script.dealer
    if isinstance(dealer, str):
        if isinstance(named := _named_dealer(dealer, speakers), Refusal):
            return named
        dealer = named
    if not 0 <= dealer < seats:
        return Unreadable.NO_SUCH_DEALER(dealer=dealer, last=seats - 1)
    scores = match.scores if script.scores is None else script.scores
    if len(scores) != match.sides:
        return Unreadable.SCORE_COUNT(sides=match.sides, count=len(scores))
    return replace(match, dealer=dealer, scores=scores, round_number=script.round - 1)


def _named_dealer(name: str, speakers: Speakers) -> int | Refusal:
    if not speakers.names:
        return Malformed.BAD_VALUE(field="dealer", value=name, wanted=WHOLE)
    seats = speakers.named(name) if len(name) <= LONGEST_NAME else []
    if len(seats) > 1:
        return ambiguous(name, [speakers.names[seat] for seat in seats])
    return seats[0] if seats else Unreadable.NO_SUCH_NAME(name=name, names=speakers.names)


def written_deal(game: AnyGame, match: AnyMatch, script: Script) -> CardsDealt | Refusal:
    deck = game.deck(match)
    # The game's own deal shows how many cards lie face up, and whether any are left as a stock.
    usual = game.deal(match, deck)
    face_up: Cards = getattr(script, game.face_up_key) if game.face_up_key else ()
    # A whole round can do without them, as its plays show enough.
    is_whole = len(script.moves) >= len(deck) - len(usual.face_up)
    if is_whole and game.face_up_key not in script.model_fields_set:
        face_up = (UNSEEN,) * len(usual.face_up)
    piles = _piles(game, script, face_up)
    refusal = (
        _judge_keys(game, script, face_up, usual)
        or _judge_sizes(game, script, face_up, usual)
        or _judge_cards(piles, deck)
    )
    if refusal:
        return refusal
    unlisted = without(deck, *[card for cards in piles.values() for card in cards])
    unseen = sum(is_unseen(card) for cards in piles.values() for card in cards)
    if unseen > len(unlisted):
        return Unreadable.TOO_MANY_UNSEEN(count=unseen, left=len(unlisted))
    for initial in SUITS:
        written = sum(cards.count(UNSEEN + initial) for cards in piles.values())
        if written > (left := sum(suit(card) == initial for card in unlisted)):
            return Unreadable.TOO_MANY_UNSEEN(count=written, left=left)
    stock = script.stock + (UNSEEN,) * (len(unlisted) - unseen) if usual.stock else ()
    numbers = count()
    *hands, face_up, stock = (
        tuple([f"{card}{next(numbers)}" if is_unseen(card) else card for card in cards])
        for cards in (*script.dealt, face_up, stock)
    )
    deal = CardsDealt(hands=tuple(hands), face_up=face_up, stock=stock)
    return game.judge_deal(match, deal) or deal


def _piles(game: AnyGame, script: Script, face_up: Cards) -> dict[Phrase, Cards]:
    """All the cards that the script lists, keyed by a phrase that names the place."""
    others = {game.face_up_key: face_up, "stock": script.stock}
    named = {Phrase(repr(key), repr(key)): cards for key, cards in others.items() if cards}
    return _hands(script) | named


def _hands(script: Script) -> dict[Phrase, Cards]:
    players: Sequence[str | int] = script.names or range(len(script.dealt))
    return {hand_of(player): hand for player, hand in zip(players, script.dealt, strict=True)}


def _judge_keys(game: AnyGame, script: Script, face_up: Cards, usual: CardsDealt) -> Refusal | None:
    shuffles = any(issubclass(kind, Move) and kind.by_chance for kind in game.events)
    own = {game.face_up_key, "stock" if usual.stock else None, "shuffles" if shuffles else None}
    for key in (*FACE_UP_KEYS, "stock", "shuffles"):
        if getattr(script, key) and key not in own:
            return Unreadable.KEY_OF_ANOTHER_GAME(key=key, game=game.title)
    if game.face_up_key and not face_up and game.face_up_key not in script.model_fields_set:
        return Malformed.MISSING_FIELD(field=game.face_up_key)
    return None


def _judge_sizes(
    game: AnyGame, script: Script, face_up: Cards, usual: CardsDealt
) -> Refusal | None:
    for place, hand in _hands(script).items():
        if game.hand_size() not in (None, len(hand)):
            return Unreadable.HAND_SIZE(place=place, size=game.hand_size(), count=len(hand))
    if len(face_up) != (size := len(usual.face_up)):
        return Unreadable.FACE_UP_SIZE(key=game.face_up_key, size=size, count=len(face_up))
    return None


def _judge_cards(piles: dict[Phrase, Cards], deck: Cards) -> Refusal | None:
    seen: dict[Card, Phrase] = {}
    for place, cards in piles.items():
        for card in filterfalse(is_unseen, cards):
            if card not in deck:
                absent = without(DECKS[48], *deck)
                return Unreadable.CARD_OUTSIDE_DECK(
                    card=card, place=place, size=len(deck), absent=absent
                )
            if card in seen:
                return Unreadable.CARD_DEALT_TWICE(card=card, first=seen[card], second=place)
            seen[card] = place
    return None

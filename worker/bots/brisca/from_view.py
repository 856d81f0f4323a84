"""From a seat's view to deals that the hidden cards could make."""

import numpy as np

from domain.cards import DECKS, SUITS, Card, suit
from domain.games.brisca.options import BriscaOptions
from domain.games.brisca.round import BriscaState
from domain.table.view import View
from worker.bots.brisca.codes import BIT, NO_CARD, Ints, codes_for
from worker.bots.brisca.deals import HAND, NOBODY, Deals, Rules, in_order


def rules_of(options: BriscaOptions, seats: int) -> Rules:
    return Rules(
        seats,
        options.sides,
        must_follow=options.follow == "suit_or_trump",
        exchange=options.exchange,
        bonuses=options.bonuses,
        counts_card_points=options.scoring == "card_points",
    )


class Knowledge:
    """What the seat that is due knows."""

    def __init__(self, view: View) -> None:
        state, options = view.state, view.options
        assert isinstance(state, BriscaState)
        assert isinstance(options, BriscaOptions)
        assert state.trump
        assert view.seat is not None
        self.rules = rules_of(options, len(view.seats))
        self.state, self.turned, self.codes = state, state.trump, codes_for(suit(state.trump))
        self.leader = (view.seat - len(state.trick)) % self.rules.seats
        self.hand = sorted(state.hand, key=self.codes.__getitem__)
        # By seat.
        self.known = [
            [held.card for held in state.exposed if held.seat == seat]
            for seat in range(self.rules.seats)
        ]
        self.known[view.seat] = self.hand
        deck = DECKS[options.deck]
        self.draws_in_all = len(deck) // self.rules.seats - HAND
        left_out = [f"2{initial}" for initial in SUITS][: len(deck) % self.rules.seats]
        gone = {*left_out, *state.played, *(play.card for play in state.trick)}
        self.unplayed = [card for card in deck if card not in gone]
        placed = {self.turned}.union(*self.known)
        self.hidden = self._coded([card for card in self.unplayed if card not in placed])

    def deals(self, layouts: Ints) -> Deals:
        """A column orders `hidden`: it fills the hands from the leader on, and then the stock."""
        state, seats, size = self.state, self.rules.seats, layouts.shape[1]

        def repeated(value: Ints | int) -> Ints:
            return np.repeat(np.array(value)[..., None], size, axis=-1)

        hands = np.full((seats, HAND, size), NO_CARD)
        for place, hand in enumerate(hands):
            seat = (self.leader + place) % seats
            known, held = self.known[seat], state.hand_sizes[seat]
            drawn, layouts = layouts[: held - len(known)], layouts[held - len(known) :]
            hand[:held] = np.concatenate([repeated(self._coded(known)), drawn])
        turned = self._coded([self.turned] if state.stock_size else [])
        shown = self._coded([self.turned, *(held.card for held in state.exposed)])
        return Deals(
            self.rules,
            hands=in_order(hands),
            stock=np.concatenate([layouts, repeated(turned)]),
            trick=repeated(self._coded([play.card for play in state.trick])),
            leader=repeated(self.leader),
            points=repeated(np.array(state.points)),
            takers=repeated(sum(1 << seat for seat in set(state.takers))),
            brisca=repeated(self._side_with_brisca()),
            unplayed=repeated(BIT[self._coded(self.unplayed)].sum()),
            shown=repeated(np.bitwise_or.reduce(BIT[shown])),
        )

    def finished_tricks(self) -> list[tuple[int, Ints]]:
        """The leader and the cards of each but the first, whose leader the state does not name."""
        tricks = self._coded(list(self.state.played)).reshape(-1, self.rules.seats)
        return list(zip(self.state.takers[:-1], tricks[1:], strict=True))

    def _coded(self, cards: list[Card]) -> Ints:
        return np.array([self.codes[card] for card in cards], np.int64)

    def _side_with_brisca(self) -> int:
        state, ace = self.state, f"1{suit(self.turned)}"
        if ace in state.played:
            return state.takers[state.played.index(ace) // self.rules.seats] % self.rules.sides
        sides = (play.seat % self.rules.sides for play in state.trick if play.card == ace)
        return next(sides, NOBODY)

"""What a seat can be sure of in a round of Truco, from its view alone."""

from collections.abc import Iterator
from functools import cache, cached_property
from itertools import combinations

from domain.cards import DECKS, Card, Cards, without
from domain.events import SeatCard
from domain.games.truco.envido import count_of, envido_count
from domain.games.truco.flor import is_flor
from domain.games.truco.moves import CONTEST_OF
from domain.games.truco.options import TrucoOptions
from domain.games.truco.round import TrucoState
from domain.games.truco.tricks import RANKS, round_winner
from domain.table.view import View

NO_CARD = -1

Ranks = tuple[int, ...]
Winners = tuple[int | None, ...]


class Outlook:
    def __init__(self, view: View) -> None:
        state, options, seat = view.state, view.options, view.seat
        assert isinstance(state, TrucoState)
        assert isinstance(options, TrucoOptions)
        assert seat is not None
        assert state.mano is not None
        self.state, self.options, self.seat, self.side = state, options, seat, seat % 2
        self.rank, self._mano = RANKS[options.ranking], state.mano
        self.needs, self.rivals_need = (
            options.target - view.scores[side] for side in (self.side, 1 - self.side)
        )
        self._order = [(state.mano + n) % len(view.seats) for n in range(len(view.seats))]
        seats = state.duels[-1].seats if state.duels else self._order
        others = [each for each in seats if each != seat and each not in state.folded]
        self.rivals = [each for each in others if each % 2 != self.side]
        self.partners = [each for each in others if each % 2 == self.side]
        have_played = {play.seat for play in state.trick}
        self.has_played = seat in have_played
        self.rival_follows = not have_played.issuperset(self.rivals)
        self.partner_follows = not have_played.issuperset(self.partners)
        self._plays = [*(play for trick in state.tricks for play in trick.plays), *state.trick]
        self.unseen = without(
            DECKS[40],
            *state.hand,
            *(play.card for play in self._plays),
            *(play.card for duel in state.duels for play in duel.plays),
            *(card for proof in state.shown for card in proof.cards),
        )
        self._unseen_ranks = (*sorted(map(self.rank.__getitem__, self.unseen)),)
        self.winners = tuple(trick.winner for trick in state.tricks)
        # Each side's highest card in this trick.
        self.ours, self.theirs = (
            self.highest(*(play.card for play in state.trick if play.seat % 2 == side))
            for side in (self.side, 1 - self.side)
        )
        self._to_beat = max(self.rank_of(self.theirs), self._best_unseen(self.rival_follows))

    def highest(self, *cards: Card | None) -> Card | None:
        return max(filter(None, cards), key=self.rank.__getitem__, default=None)

    def rank_of(self, card: Card | None) -> int:
        return self.rank[card] if card else NO_CARD

    def unseen_above(self, card: Card) -> int:
        return sum(rank > self.rank[card] for rank in self._unseen_ranks)

    def takes_trick(self, card: Card | None) -> bool:
        """Whether no rival can beat or tie this card."""
        return self.rank_of(card) > self._to_beat

    def settles_round(self, card: Card | None) -> bool:
        """Whether this very trick is certain to win the round after this card."""
        ours = self.rank_of(self.highest(card, self.ours))
        result = round_winner(self._after(self.winners, ours, self._to_beat), self._mano)
        return result is not None and result[0] == self.side

    def wins_with(self, card: Card | None) -> bool:
        """Whether the round is certain after this card, with no help from a partner."""
        return self._holds_with(card, self._unseen_ranks)

    @cached_property
    def is_won(self) -> bool:
        return any(map(self.wins_with, self._choices))

    @property
    def has_game_in_hand(self) -> bool:
        """Whether the round is won and is worth the game, once any truco that waits is accepted."""
        raised = any(CONTEST_OF[bid.call] == "truco" for bid in self.state.unanswered)
        return self.is_won and self.state.stake + raised >= self.needs

    @cached_property
    def is_promising(self) -> bool:
        """Whether the round is won unless a rival has cards from the better half of the unseen."""
        weaker = self._unseen_ranks[: len(self.unseen) // 2]
        return any(self._holds_with(card, weaker) for card in self._choices)

    def loses_with(self, card: Card | None) -> bool:
        """Whether the round is lost after this card even with the best of luck."""
        ours = max(
            self.rank_of(self.highest(card, self.ours)), self._best_unseen(self.partner_follows)
        )
        lowest = self._unseen_ranks[0] if self.rival_follows else NO_CARD
        theirs = max(self.rank_of(self.theirs), lowest)
        return not self._may_win(self._after(self.winners, ours, theirs), self._ranks_left(card))

    @cached_property
    def is_lost(self) -> bool:
        return all(map(self.loses_with, self._choices))

    @cached_property
    def envido_percent(self) -> int:
        """How many of a rival's possible hands the count beats, for the rival hardest to beat."""
        return min(map(self._envido_percent_against, self.rivals))

    @property
    def flor_percent(self) -> int:
        """How many of the flores that the unseen cards make count less than the seat's."""
        counts = [count_of(hand) for hand in combinations(self.unseen, 3) if is_flor(hand)]
        return 100 * sum(count < count_of(self.state.hand) for count in counts) // len(counts)

    @property
    def _choices(self) -> tuple[Card | None, ...]:
        return (None,) if self.has_played else self.state.hand

    def _ranks_left(self, card: Card | None) -> Ranks:
        return tuple(self.rank[each] for each in self.state.hand if each != card)

    def _after(self, winners: Winners, ours: int, theirs: int) -> Winners:
        return (*winners, None if ours == theirs else self.side if ours > theirs else 1 - self.side)

    def _holds_with(self, card: Card | None, pool: Ranks) -> bool:
        ours, theirs = self.rank_of(self.highest(card, self.ours)), self.rank_of(self.theirs)
        replies = _replies(ours, pool) if self.rival_follows else [(NO_CARD, pool)]
        return all(
            self._holds(
                self._after(self.winners, ours, max(theirs, reply)), self._ranks_left(card), left
            )
            for reply, left in replies
        )

    def _holds(self, winners: Winners, hand: Ranks, pool: Ranks) -> bool:
        """The worst case: in every later trick the rivals play last, with any card of `pool`."""
        if result := round_winner(winners, self._mano):
            return result[0] == self.side
        return any(
            all(
                self._holds(self._after(winners, ours, reply), _less(hand, ours), left)
                for reply, left in _replies(ours, pool)
            )
            for ours in hand
        )

    def _best_unseen(self, may_be_played: bool) -> int:
        return self._unseen_ranks[-1] if may_be_played else NO_CARD

    def _may_win(self, winners: Winners, hand: Ranks) -> bool:
        if result := round_winner(winners, self._mano):
            return result[0] == self.side
        partners, theirs = self._best_unseen(bool(self.partners)), self._unseen_ranks[0]
        return any(
            self._may_win(self._after(winners, max(ours, partners), theirs), _less(hand, ours))
            for ours in hand
        )

    def _envido_percent_against(self, rival: int) -> int:
        assert self.state.envido is not None
        played = _cards_of(rival, self._plays)
        hands = [played + rest for rest in combinations(self.unseen, 3 - len(played))]
        if self.options.flor:  # It would have been announced, and there would be no envido.
            hands = [hand for hand in hands if not is_flor(hand)]
        wins_ties = self._order.index(self.seat) < self._order.index(rival)
        to_beat, count = self.state.envido + wins_ties, _pair_counts()
        beaten = sum(max(count[a][b], count[a][c], count[b][c]) < to_beat for a, b, c in hands)
        return 100 * beaten // len(hands)


def _replies(rank: int, pool: Ranks) -> Iterator[tuple[int, Ranks]]:
    """To lose the trick, to tie it, or to take it cheaply; each with the pool that it leaves."""
    yield NO_CARD, pool
    if rank in pool:
        yield rank, _less(pool, rank)
    if higher := [each for each in pool if each > rank]:
        yield higher[0], _less(pool, higher[0])


def _less(ranks: Ranks, rank: int) -> Ranks:
    at = ranks.index(rank)
    return ranks[:at] + ranks[at + 1 :]


def _cards_of(seat: int, plays: list[SeatCard]) -> Cards:
    return tuple(play.card for play in plays if play.seat == seat)


@cache
def _pair_counts() -> dict[Card, dict[Card, int]]:
    """A hand's count is that of its best two cards, and looking these up is much quicker."""
    return {a: {b: envido_count((a, b)) for b in DECKS[40]} for a in DECKS[40]}

"""The state of a round of Truco, and how each event changes it."""

from dataclasses import dataclass

from pydantic import Field

from domain.cards import Hands, without
from domain.events import CardPlayed, CardsDealt, Event, SeatCard
from domain.frozen import replace
from domain.game import State
from domain.games.truco import moves
from domain.games.truco.moves import CONTEST_OF, CallName, Contest
from domain.games.truco.options import TrucoOptions
from domain.match import Draft, Match, put
from domain.model import Model, added


class Bid(Model):
    seat: int
    call: CallName


class Trick(Model):
    plays: tuple[SeatCard, ...]
    winner: int | None = Field(description="The seat that took it, or null for a parda.")


class Stake(Model):
    win: int = Field(description="What your side gets if it wins.")
    lose: int = Field(description="What the other side gets if that wins.")


class Duel(Model):
    seats: tuple[int, ...] = Field(description="Its mano, and then the rival.")
    plays: tuple[SeatCard, ...] = Field(description="The cards played in it.")
    points: tuple[int, ...] = Field(description="What it has paid each side.")


@dataclass(frozen=True)
class Round:
    """In pica-pica, each duel starts it afresh but for the hands and the cards shown."""

    dealt: Hands = ()
    hands: Hands = ()
    mano: int = 0
    due: int = 0
    trick: tuple[SeatCard, ...] = ()
    tricks: tuple[Trick, ...] = ()
    folded: tuple[int, ...] = ()
    stake: int = 1
    calls: tuple[Bid, ...] = ()
    # A stack, because an envido may be opened over a truco that still waits.
    unanswered: tuple[Bid, ...] = ()
    declarations: tuple[moves.CountDeclared, ...] = ()
    flores: tuple[int, ...] = ()
    shown: tuple[moves.CardsShown, ...] = ()
    signs: tuple[moves.SignMade, ...] = ()
    duel: moves.DuelStarted | None = None
    # The scores when this duel began, and the round as each duel before it left it.
    scores_before: tuple[int, ...] = ()
    earlier_duels: tuple["Round", ...] = ()

    @property
    def waiting(self) -> Bid | None:
        return self.unanswered[-1] if self.unanswered else None

    def chain(self, contest: Contest) -> list[Bid]:
        return [bid for bid in self.calls if CONTEST_OF[bid.call] == contest]


TrucoMatch = Match[TrucoOptions, Round]
TrucoDraft = Draft[TrucoOptions, Round]


class TrucoState(State):
    mano: int | None
    due: int | None = Field(description="The seat that is to play once no call waits.")
    trick: tuple[SeatCard, ...]
    tricks: tuple[Trick, ...] = Field(description="This round's finished tricks.")
    folded: tuple[int, ...]
    stake: int = Field(description="What the round is worth: 1, or the accepted truco value.")
    calls: tuple[Bid, ...] = Field(description="Every call of this round, in order.")
    unanswered: tuple[Bid, ...] = Field(description="The last of these is to be answered now.")
    envido: int | None = Field(description="The viewer's own count, from the cards dealt.")
    flor: int | None = added(None, "The count of the viewer's own flor. Left out with none.")
    declarations: tuple[moves.CountDeclared, ...]
    flores: tuple[int, ...] = Field(description="The seats that have announced a flor.")
    shown: tuple[moves.CardsShown, ...]
    stakes: dict[str, Stake] = Field(
        description="For each call and answer that is open to the viewer, by its `call` or `type`."
    )
    signs: tuple[moves.SignMadeSeen, ...] = added(
        (), "This round's signs. Left out until there is one."
    )
    duels: tuple[Duel, ...] = added(
        (),
        "Only in a pica-pica round: the duels so far. The mano, tricks, calls, stake, declarations"
        " and folds are then those of the last.",
    )


def in_the_round(match: TrucoMatch, first: int) -> list[int]:
    """The seats that have not folded and sit out no duel, in playing order from `first`."""
    now = match.round
    seats = [seat for seat in match.playing_order(first) if seat not in now.folded]
    return [seat for seat in seats if seat in now.duel.seats] if now.duel else seats


def apply(match: TrucoMatch, event: Event) -> Round:
    now = match.round
    match event:
        case CardsDealt(hands=hands):
            mano = match.after(match.dealer)
            return Round(dealt=hands, hands=hands, mano=mano, due=mano)
        case moves.DuelStarted(mano=mano):
            finished = (replace(now, earlier_duels=()),) if now.duel else ()
            return Round(
                dealt=now.dealt,
                hands=now.hands,
                mano=mano,
                due=mano,
                shown=now.shown,
                duel=event,
                scores_before=match.scores,
                earlier_duels=now.earlier_duels + finished,
            )
        case CardPlayed(seat=seat, card=card):
            return replace(
                now,
                hands=put(now.hands, seat, without(now.hands[seat], card)),
                trick=(*now.trick, SeatCard(seat=seat, card=card)),
                due=in_the_round(match, match.after(seat))[0],
            )
        case moves.Folded(seat=seat):
            return replace(
                now, folded=(*now.folded, seat), due=in_the_round(match, match.after(seat))[0]
            )
        case moves.TrickDecided(winner=winner):
            leader = in_the_round(match, now.mano if winner is None else winner)[0]
            tricks = (*now.tricks, Trick(plays=now.trick, winner=winner))
            return replace(now, trick=(), tricks=tricks, due=leader)
        case moves.CountDeclared():
            return replace(now, declarations=(*now.declarations, event))
        case moves.CardsShown():
            return replace(now, shown=(*now.shown, event))
        case moves.SignMade():
            return replace(now, signs=(*now.signs, event))
    return _apply_bet(match, event)


def _apply_bet(match: TrucoMatch, event: Event) -> Round:
    now = match.round
    match event:
        case moves.Called(seat=seat, call=call):
            is_raise = now.waiting and CONTEST_OF[now.waiting.call] == CONTEST_OF[call]
            return _bid(_accepted(now) if is_raise else now, Bid(seat=seat, call=call))
        case moves.Accepted():
            return _accepted(now)
        case moves.Declined():
            return replace(now, unanswered=now.unanswered[:-1])
        case moves.FlorAnnounced(seat=seat):
            now = replace(now, flores=(*now.flores, seat))
            # Flores are announced from the mano, so the first holder is the one who called.
            is_opposed = match.side(seat) != match.side(now.flores[0])
            if is_opposed and not now.calls:
                return _bid(now, Bid(seat=now.flores[0], call="flor"))
            return now
    raise ValueError(f"{event.type} is not an event of Truco")


def _bid(now: Round, bid: Bid) -> Round:
    return replace(now, calls=(*now.calls, bid), unanswered=(*now.unanswered, bid))


def _accepted(now: Round) -> Round:
    is_truco = CONTEST_OF[now.unanswered[-1].call] == "truco"
    return replace(now, unanswered=now.unanswered[:-1], stake=now.stake + is_truco)

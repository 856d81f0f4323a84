"""Checking what Truco's players say of the round."""

from collections.abc import Callable
from dataclasses import replace

from domain.cards import Cards
from domain.claims import Claim, Said
from domain.events import PointsScored
from domain.games.truco.envido import count_of, envido_count
from domain.games.truco.flor import is_flor
from domain.games.truco.moves import DuelStarted
from domain.games.truco.round import TrucoMatch
from domain.language import Refusal, Rule
from domain.looks import ask


class Instead(Rule):
    COUNT = "{seat:Seat} has {count}", "{seat:Seat} tiene {count}"
    NOBODYS_COUNT = "Nobody has that count", "Nadie tiene esos tantos"
    NO_CONTEST = "No envido has been accepted", "No se ha querido ningún envido"
    BETTER = "{seat:Seat}'s {count} is the better count", "El {count} de {seat:seat} es mejor"
    ENVIDO = "{seat:Seat} wins the envido", "{seat:Seat} gana el envido"
    FLOR = "{seat:Seat} has flor", "{seat:Seat} tiene flor"
    NO_FLOR = "There is no flor in that hand", "En esa mano no hay flor"
    NO_TRICK = "That trick has not been finished", "Esa baza aún no ha terminado"
    TRICK = "{seat:Seat} took that trick", "{seat:Seat} ganó esa baza"
    PARDA = "That trick was a parda", "Esa baza fue parda"
    MANO = (
        "{seat:Seat} is mano, unless 'dealer' says otherwise",
        "{seat:Seat} es mano, salvo que 'dealer' diga otra cosa",
    )
    ROUND_GOES_ON = "The round is not over", "La mano no ha terminado"
    ROUND = "The round goes to {side:side}", "La mano es para {side:side}"


Check = Callable[[Said[TrucoMatch]], Refusal | None]


def _in_its_duel(check: Check) -> Check:
    """A line speaks of its seat's own duel, or with no seat, of the last move's."""

    def checked(said: Said[TrucoMatch]) -> Refusal | None:
        earlier = said.match.round.earlier_duels
        if said.seat is not None:
            earlier = tuple(each for each in earlier if each.duel and said.seat in each.duel.seats)
        elif not any(isinstance(event, DuelStarted) for event in said.last_events):
            earlier = ()
        if not earlier:
            return check(said)
        return check(replace(said, match=replace(said.match, round=earlier[-1], over="round")))

    return checked


def _seats(said: Said[TrucoMatch]) -> range | tuple[int]:
    return range(said.match.seats) if said.seat is None else (said.seat,)


def _counts(match: TrucoMatch, seat: int) -> list[int]:
    """The envido's count, and then the flor's if the seat has one."""
    hand = match.round.dealt[seat]
    has_flor = match.options.flor and ask(is_flor, hand)
    return [ask(envido_count, hand), *([ask(count_of, hand)] if has_flor else [])]


def _count(said: Said[TrucoMatch]) -> Refusal | None:
    if "count" not in said.fields:
        return None
    if any(said.fields["count"] in _counts(said.match, seat) for seat in _seats(said)):
        return None
    if said.seat is None:
        return Instead.NOBODYS_COUNT()
    return Instead.COUNT(seat=said.seat, count=_counts(said.match, said.seat)[-1])


def _against_rivals(said: Said[TrucoMatch], *, is_better: bool) -> Refusal | None:
    """Some rival who has spoken has a worse count than the speaker, or else a better one."""
    match, now, seat = said.match, said.match.round, said.seat
    spoken = [each.seat for each in now.declarations if each.count is not None] or now.flores
    if not spoken:
        return Instead.NO_CONTEST()
    if seat is None:
        return None
    order = [*now.duel.seats] if now.duel else match.playing_order(now.mano)
    if seat not in order:
        return Instead.NO_CONTEST()
    others = [each for each in order if match.side(each) != match.side(seat)]
    # Son buenas concedes to a count that the script has, if it has a rival's.
    written = [] if is_better else [each for each in others if each in said.counted]
    rivals = written or [each for each in others if each in spoken]
    # If the speaker's side alone has declared, the rivals have said son buenas to it.
    if not rivals:
        return None if is_better else Instead.BETTER(seat=seat, count=_counts(match, seat)[-1])
    strength = {each: (_counts(match, each)[-1], -order.index(each)) for each in (seat, *rivals)}
    if any((strength[seat] > strength[rival]) == is_better for rival in rivals):
        return None
    best = rivals[0] if is_better else seat
    return Instead.BETTER(seat=best, count=strength[best][0])


def _envido_won(said: Said[TrucoMatch]) -> Refusal | None:
    match = said.match
    declared = [each.seat for each in match.round.declarations if each.count is not None]
    if not declared:
        return Instead.NO_CONTEST()
    is_so = any(match.side(seat) == match.side(declared[-1]) for seat in _seats(said))
    return _count(said) if is_so else Instead.ENVIDO(seat=declared[-1])


def _flor(said: Said[TrucoMatch]) -> Refusal | None:
    hands = [said.match.round.dealt[seat] for seat in _seats(said)]
    if not any(ask(is_flor, hand) for hand in hands):
        return Instead.NO_FLOR()
    return _count(said)


def _no_flor(said: Said[TrucoMatch]) -> Refusal | None:
    holders = (seat for seat in _seats(said) if ask(is_flor, said.match.round.dealt[seat]))
    return next((Instead.FLOR(seat=seat) for seat in holders), None)


def _trick(said: Said[TrucoMatch], *, is_parda: bool = False) -> Refusal | None:
    tricks = said.match.round.tricks
    if not 0 <= (place := said.fields.get("trick", len(tricks) - 1)) < len(tricks):
        return Instead.NO_TRICK()
    if (winner := tricks[place].winner) is None:
        return None if is_parda else Instead.PARDA()
    return None if not is_parda and winner in _seats(said) else Instead.TRICK(seat=winner)


def _round(said: Said[TrucoMatch]) -> Refusal | None:
    sides = [each.side for each in said.last_events if isinstance(each, PointsScored)]
    if not said.match.over or not sides:
        return Instead.ROUND_GOES_ON()
    is_so = any(said.match.side(seat) == sides[-1] for seat in _seats(said))
    return None if is_so else Instead.ROUND(side=sides[-1])


def _mano(said: Said[TrucoMatch]) -> Refusal | None:
    mano = said.match.round.mano
    return None if mano in _seats(said) else Instead.MANO(seat=mano)


def _dealt(said: Said[TrucoMatch]) -> Cards:
    return () if said.seat is None else said.match.round.dealt[said.seat]


COUNT, FLOR, NO_FLOR = (Claim(check, of_the_deal=check) for check in (_count, _flor, _no_flor))
BETTER = Claim(
    _in_its_duel(lambda said: _count(said) or _against_rivals(said, is_better=True)),
    of_the_deal=_count,
)
WORSE = Claim(_in_its_duel(lambda said: _against_rivals(said, is_better=False)))
ENVIDO_WON, SHOWS = Claim(_in_its_duel(_envido_won), of_the_deal=_count), Claim(pile=_dealt)
TRICK = Claim(_in_its_duel(_trick))
PARDA = Claim(_in_its_duel(lambda said: _trick(said, is_parda=True)))
ROUND, MANO = Claim(_in_its_duel(_round)), Claim(_in_its_duel(_mano))
# In the River Plate a trick is a `mano` too.
WON = Claim(
    _in_its_duel(lambda said: _trick(said) and (_round(said) if said.match.over else _trick(said)))
)

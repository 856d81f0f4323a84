"""What players say of a round in any game: who holds what, who deals, and who scores."""

from functools import partial

from domain.cards import Cards
from domain.claims import Claim, Said
from domain.events import CardsDealt, PointsScored
from domain.game import AnyGame, AnyMatch
from domain.language import Refusal
from domain.reader.vocabulary import HAVE, WIN
from domain.referee.refusals import Instead

_HOLDS = (
    f"([now] holds|{HAVE} [ahora]|gets|got|(is|was) dealt|receives|recibo|recibe|recibí|recibió"
    "|(me|le) (dan|dieron|tocan|tocaron|reparten)) {cards:hand}"
)
_DEALS = "(deal|deals|dealt|reparto|reparte|repartió|doy|da|dio)"
_POINTS = "(point|points|punto|puntos|poroto|porotos)"
_SCORES = "([me|se] (anoto|anota|apunto|apunta)|sumo|suma|score|scores|scored)"


def common_claims(game: AnyGame) -> list[tuple[Claim, str]]:
    return [
        (Claim(pile=partial(_held, game)), _HOLDS),
        (Claim(_deals), f"{_DEALS} [[the] cards|[las] cartas] [again|de nuevo|otra vez]"),
        (Claim(_deals), f"{_DEALS} {{seat:seat}}"),
        (Claim(_scores), f"{_SCORES} {{points}} [{_POINTS}]"),
        (Claim(_scores), f"{WIN} {{points}} {_POINTS}"),
        (Claim(_scores), f"{{points}} [{_POINTS}] (para|for|to) {{seat:seat}}"),
        (Claim(), "(che|carajo|gracias|señores|hombre|thanks|please)"),
    ]


def _held(game: AnyGame, said: Said[AnyMatch]) -> Cards:
    if said.seat is None:
        return ()
    deals = [event for event in said.events if isinstance(event, CardsDealt)]
    return game.hands(said.match)[said.seat] + (deals[0].hands[said.seat] if deals else ())


def _deals(said: Said[AnyMatch]) -> Refusal | None:
    dealer = said.match.dealer
    return None if said.seat in (None, dealer) else Instead.DEALER(seat=dealer)


def _scores(said: Said[AnyMatch]) -> Refusal | None:
    """The points are those of one award of the last move, of all its awards, or the score."""
    match = said.match
    awards = [each for each in said.last_events if isinstance(each, PointsScored)]
    for side in range(match.sides) if said.seat is None else [match.side(said.seat)]:
        points = [each.points for each in awards if each.side == side]
        if said.fields["points"] in (*points, sum(points), match.scores[side]):
            return None
    return Instead.SCORES(scores=match.scores)

"""Checking what Dedo Cagado's players say of the game."""

from domain.claims import Claim, Said
from domain.games.dedo_cagado.round import DedoMatch
from domain.language import Refusal, Rule


class Instead(Rule):
    STILL_HOLDS = "That seat still holds cards", "A ese asiento aún le quedan cartas"


def _safe(said: Said[DedoMatch]) -> Refusal | None:
    safe = said.match.round.safe
    return None if said.seat in safe or (said.seat is None and safe) else Instead.STILL_HOLDS()


SAFE = Claim(_safe)

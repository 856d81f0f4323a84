"""Why a game ends or goes on, in words."""

from typing import Any

from domain.events import GameEnded, RoundEnded, SeatEvent
from domain.language import Phrase, Translator
from domain.match import Ending, most
from domain.scene import Retold, Scene

WON = Phrase(
    "The game goes to {winners:sides}: {why:text}",
    "La partida es para {winners:sides}: {why:text}",
)
DRAWN = Phrase("The game is a draw: {why:text}", "La partida acaba en empate: {why:text}")

NAMED_ENDINGS = {
    Ending.STOPPED: Phrase("{seat:seat} said stop", "{seat:seat} dijo basta"),
    Ending.RESIGNATION: Phrase("{seat:seat} resigned", "{seat:seat} se rindió"),
    Ending.ONLY_SIDE_TO_CAPTURE: Phrase(
        "{losers:sides} captured nothing", "ninguna carta fue para {losers:sides}"
    ),
    Ending.ONE_HOLDER_LEFT: Phrase(
        "only {losers:sides} still holds cards", "solo a {losers:sides} le quedan cartas"
    ),
    Ending.AWARDED: Phrase("a dispute was ruled so", "así se resolvió una reclamación"),
}
_TIED = Phrase(
    "Tied at {points:points}: it takes a clear lead to win, so the game goes on",
    "Empate a {points:points}: para ganar hay que ir por delante, así que la partida sigue",
)


def tell_ending(ended: GameEnded, translator: Translator, scene: Scene[Any] | None) -> str:
    ending, winners = Ending[ended.reason.upper()], ended.winners
    if not scene:
        return translator.say(WON, {"winners": winners, "why": translator.say(ending.phrase, {})})
    sides = range(scene.options.count_sides(scene.seats))
    losers = tuple(side for side in sides if side not in winners)
    seat = next((event.seat for event in scene.events if isinstance(event, SeatEvent)), None)
    why = translator.say(NAMED_ENDINGS.get(ending, ending.phrase), {"seat": seat, "losers": losers})
    return translator.say(WON if losers else DRAWN, {"winners": winners, "why": why})


def tie_at_the_target(ended: RoundEnded, scene: Scene[Any]) -> Retold | None:
    """Why a game goes on although the target has been reached."""
    target, best = getattr(scene.options, "target", None), max(ended.scores)
    is_tied = target is not None and best >= target and most(ended.scores) is None
    return Retold(_TIED, {"points": best}) if is_tied and not scene.each(GameEnded) else None

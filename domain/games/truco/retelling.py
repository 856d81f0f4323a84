"""Truco's reasons for points as the players would give them: who folded, refused or duelled."""

from domain.events import PointsScored
from domain.games.truco import envido, moves
from domain.games.truco.messages import FOR_THE_STAKE, RAISED, Scored
from domain.games.truco.moves import CALLS, CONTEST_OF
from domain.games.truco.options import TrucoOptions
from domain.games.truco.round import TrucoState
from domain.language import Phrase, Translator
from domain.scene import Retold, Scene
from domain.tally import given_for

TrucoScene = Scene[TrucoOptions]

# `to` are the seats that won the points, and `losers` their rivals. In a duel, each is one seat.
NAMED_REASONS = {
    Scored.TWO_TRICKS: Phrase("Two tricks for {to:seats}", "Dos bazas para {to:seats}"),
    Scored.FIRST_TRICK_AFTER_PARDA: Phrase(
        "With a parda, the first decided trick gives {prize:phrase} to {to:seats}",
        "Con parda manda la primera baza ganada, que es para {to:seats}",
    ),
    Scored.THREE_PARDAS: Phrase(
        "After three pardas the mano wins {prize:phrase} for {to:seats}",
        "Con tres pardas gana quien es mano, y suma para {to:seats}",
    ),
    Scored.ALL_FOLDED: Phrase(
        "{losers:Seats} {fold:phrase}, so {prize:phrase} goes to {to:seats}",
        "{losers:Seats} {fold:phrase} al mazo, y {prize:phrase} es para {to:seats}",
    ),
    Scored.FOLDED_BEFORE_PLAY: Phrase(
        "A bonus for {to:seats}, as the fold came before any card or call",
        "Punto extra para {to:seats}, porque nadie llegó a jugar ni a cantar",
    ),
    Scored.CALL_DECLINED: Phrase(
        "{seat:Seat} declines the {call:name}, in favour of {to:seats}",
        "{seat:Seat} no quiere {the:phrase} {call:name}, a favor de {to:seats}",
    ),
    Scored.ENVIDO_SON_BUENAS: Phrase(
        "{call:Name} accepted: {seat:seat}'s {count} wins, as {quiet:seats} {say:phrase}"
        " son buenas",
        "{call:Name} y «quiero»: gana el {count} de {seat:seat}, y {quiet:seats} {say:phrase}"
        " «son buenas»",
    ),
    Scored.ONLY_FLOR: Phrase(
        "{seat:Seat}'s flor is unopposed", "La flor de {seat:seat} no tiene contra"
    ),
}
_ROUND, _DUEL = Phrase("the round", "la mano"), Phrase("the duel", "el duelo")
# Each of one seat, and then of several.
_FOLD = Phrase("folds", "se va"), Phrase("fold", "se van")
_SAY = Phrase("says", "dice"), Phrase("say", "dicen")
_SUM = Phrase("{sentence} ({calls} = {worths})", "{sentence} ({calls} = {worths})")


def retell(scored: PointsScored, scene: TrucoScene) -> Retold | None:
    reason = Scored[scored.reason.upper()]
    if reason not in NAMED_REASONS:
        return None
    duels = _before(scene).duels if scene.options.pica_pica else ()
    seats = duels[-1].seats if duels else range(scene.seats)
    losers = tuple(seat for seat in seats if seat % 2 != scored.side)
    facts: dict[str, object] = {
        "to": tuple(seat for seat in seats if seat not in losers),
        "prize": _DUEL if duels else _ROUND,
    }
    match reason:
        case Scored.ALL_FOLDED:
            facts |= {"losers": losers, "fold": _FOLD[len(losers) > 1]}
        case Scored.CALL_DECLINED if answers := scene.each(moves.Declined):
            the = Phrase("the", "la" if answers[0].is_feminine else "el")
            facts |= {"seat": answers[0].seat, "the": the}
        case Scored.ENVIDO_SON_BUENAS if quiet := _said_son_buenas(scene):
            facts |= {"quiet": quiet, "say": _SAY[len(quiet) > 1]}
        case Scored.ONLY_FLOR if flores := scene.each(moves.FlorAnnounced):
            facts |= {"seat": flores[0].seat}
        case Scored.CALL_DECLINED | Scored.ENVIDO_SON_BUENAS | Scored.ONLY_FLOR:
            return None  # At the referee, unseen cards can leave it open who that was.
    return Retold(NAMED_REASONS[reason], facts)


def with_raises(
    sentence: str, scored: PointsScored, translator: Translator, scene: TrucoScene | None
) -> str:
    """Add the calls that made the points what they are."""
    call = scored.facts.get("call")
    is_for_the_stake = given_for([scored], *FOR_THE_STAKE) or (scene and call in CALLS["truco"])
    if is_for_the_stake and scored.points > 1:
        accepted = CALLS["truco"][scored.points - 2]
        return translator.say(RAISED, {"sentence": sentence, "call": accepted})
    if not scene or scene.options.bets == "house" or call not in CALLS["envido"]:
        return sentence
    chain = [bid.call for bid in _before(scene).calls if CONTEST_OF[bid.call] == "envido"]
    is_declined = scored.reason == Scored.CALL_DECLINED.code
    paid = chain[:-1] if is_declined else chain
    if len(chain) < 2 or "falta_envido" in paid:
        return sentence
    if len(paid) == 1:
        return translator.say(RAISED, {"sentence": sentence, "call": paid[0]})
    calls = " + ".join(translator.form_of(each, "name") for each in paid)
    worths = " + ".join(str(envido.WORTH[each]) for each in paid)
    return translator.say(_SUM, {"sentence": sentence, "calls": calls, "worths": worths})


def _before(scene: TrucoScene) -> TrucoState:
    state = scene.before()
    assert isinstance(state, TrucoState)
    return state


def _said_son_buenas(scene: TrucoScene) -> tuple[int, ...]:
    return tuple(said.seat for said in scene.each(moves.CountDeclared) if said.count is None)

"""The head of an audit's report: who played, who won, and what was disputed and looked at."""

from collections.abc import Iterator

from domain.language import Phrase, Translator
from service.audit.report import AuditedDispute, Report
from service.audit.results import ruling_in_words, with_names
from service.audit.rulings import Look

_SEAT = Phrase(
    "Seat {number}: {seat:seat}, {kind:phrase}", "Asiento {number}: {seat:seat}, {kind:phrase}"
)
_GUEST = Phrase("a guest", "invitado")
_ENDINGS = {
    "played_out": Phrase("Played to the end", "Jugada hasta el final"),
    "resignation": Phrase("Ended by resignation", "Terminada por rendición"),
    "abandoned": Phrase("Abandoned", "Abandonada"),
    "cancelled": Phrase("Cancelled", "Cancelada"),
    "annulled": Phrase("Annulled by a ruling", "Anulada por una resolución"),
    "awarded": Phrase("Awarded by a ruling", "Adjudicada por una resolución"),
}
_WON = Phrase(
    "{ending:phrase}. Won by {winners:sides}.", "{ending:phrase}. Victoria para {winners:sides}."
)
_NO_WINNER = Phrase("{ending:phrase}. Nobody won.", "{ending:phrase}. No ganó nadie.")
_DISPUTE = Phrase(
    "Dispute {id}, by {seat:seat}, about round {round}{reason}",
    "Reclamación {id}, de {seat:seat}, sobre la mano {round}{reason}",
)
_RULED = Phrase(
    "  Ruling {number}, {ruled:phrase}{note}", "  Resolución {number}, {ruled:phrase}{note}"
)
_RULED_BY = Phrase("  {who} made that ruling.", "  {who} dictó esa resolución.")
_CLOSED = Phrase("{who} closed the table, {at}.", "{who} cerró la mesa, {at}.")
_NOT_RULED = Phrase("  Not ruled on", "  Sin resolver")
_LOOKED = Phrase(
    "{who} looked at all the cards at event {seq}, {at}.",
    "{who} miró todas las cartas en el evento {seq}, {at}.",
)
_LOOKED_AT_ROUND = Phrase(
    "{who} looked at the cards of round {round} at event {seq}, {at}.",
    "{who} miró las cartas de la mano {round} en el evento {seq}, {at}.",
)
_LOOKED_BY_TOKEN = Phrase(
    "A token that the operator issued saw {seat:seat}'s cards from event {seq} on, {at}.",
    "Un token emitido por el operador vio las cartas de {seat:seat} desde el evento {seq}, {at}.",
)


def with_players(report: Report, translator: Translator) -> Translator:
    """A forged file may speak of a seat that the table lacks, and names are then left out."""
    seats = [each.seat for each in report.disputes] + [each.seat for each in report.seat_keys]
    seats += [each.seat for each in report.looks if each.seat is not None]
    if any(each not in range(len(report.players)) for each in seats):
        return translator
    names = tuple(each.name or "#" for each in report.players)
    return Translator(translator.language, names, len({each.side for each in report.players}))


def game_lines(report: Report, translator: Translator) -> Iterator[str]:
    for each in report.players:
        player = each.player and Phrase(f"player {each.player}", f"jugador {each.player}")
        kind = player or (Phrase(each.bot, each.bot) if each.bot else _GUEST)
        if each.name:
            yield translator.say(_SEAT, {"number": each.seat, "seat": each.seat, "kind": kind})
    if outcome := report.outcome:
        facts = {"ending": _ENDINGS[outcome.ending], "winners": outcome.winners}
        yield translator.say(_WON if outcome.winners else _NO_WINNER, facts)
    for dispute in report.disputes:
        yield from _dispute_lines(dispute, translator)
    for look in report.looks:
        yield translator.say(_phrase_for(look), dict(look, who=look.who(translator)))
    if closing := report.closing:
        yield translator.say(_CLOSED, dict(closing, who=closing.who(translator)))


def _dispute_lines(dispute: AuditedDispute, translator: Translator) -> Iterator[str]:
    yield translator.say(_DISPUTE, dict(dispute, reason=_quoted(dispute.reason)))
    if ruling := dispute.ruling:
        words = ruling_in_words(ruling.outcome, ruling.remedy)
        ruled = Phrase(with_names(words.en, translator), with_names(words.es, translator))
        yield translator.say(_RULED, dict(ruling, ruled=ruled, note=_quoted(ruling.note)))
        if ruling.by:
            yield translator.say(_RULED_BY, {"who": ruling.who(translator)})
    else:
        yield translator.say(_NOT_RULED, {})


def _quoted(text: str | None) -> str:
    """A line break in somebody's text must not pass for a line of the report."""
    return f": “{' '.join(text.split())}”" if text else ""


def _phrase_for(look: Look) -> Phrase:
    if look.seat is not None:
        return _LOOKED_BY_TOKEN
    return _LOOKED if look.round is None else _LOOKED_AT_ROUND

"""An audit's report, for a person to read."""

from cli.terminal.audited_game import game_lines, with_players
from cli.terminal.drawing.screen import Screen
from domain.disputes.commands import CheckName
from domain.language import Phrase, Refusal, Translator
from service.audit.messages import Failed
from service.audit.report import Report
from service.audit.results import Check

LONGEST_VALUE = 100
_INDENT = " " * 23

_TITLE = Phrase("Table {table}, {events} events", "Mesa {table}, {events} eventos")
_MARKS = {
    True: Phrase("ok", "bien"),
    False: Phrase("FAILED", "FALLA"),
    None: Phrase("skipped", "omitida"),
}
_UNREAD = Phrase("UNREAD", "ILEGIBLE")
_UNPROVED = Phrase("UNPROVED", "DUDOSA")
_LINE = Phrase("Line {number}", "Línea {number}")
_NAMES: dict[CheckName, Phrase] = {
    "pauses": Phrase("pauses", "pausas"),
    "commitment": Phrase("commitment", "compromiso"),
    "deal": Phrase("deal", "reparto"),
    "chain": Phrase("chain", "cadena"),
    "seal": Phrase("seal", "sello"),
    "rules": Phrase("rules", "reglas"),
    "receipts": Phrase("receipts", "recibos"),
    "signatures": Phrase("signatures", "firmas"),
    "notices": Phrase("notices", "avisos"),
    "case": Phrase("case file", "expediente"),
    "disputes": Phrase("disputes", "disputas"),
}
_RECORDED = Phrase("Recorded:  {value}", "Consta:      {value}")
_EXPECTED = Phrase("Should be: {value}", "Debería ser: {value}")
_ENTROPY = Phrase(
    "Entropy was added to the deals by {seats:seats}.",
    "La entropía de los repartos fue aportada por {seats:seats}.",
)
_NO_ENTROPY = Phrase(
    "No seat added entropy, so the server could have chosen among deals.",
    "Ningún asiento aportó entropía, así que el servidor pudo elegir entre repartos.",
)
_SEAT_KEY = Phrase(
    "The seat of {seat:seat} had the key {key}, from event {seq}.",
    "El asiento de {seat:seat} tuvo la clave {key}, desde el evento {seq}.",
)
_SEALED_WITH = Phrase("The seal names the key {key}.", "El sello nombra la clave {key}.")
_GIVEN_KEY = Phrase(
    "It was checked against the key that you gave.", "Se comparó con la clave que indicaste."
)
_BUNDLED_KEY = Phrase(
    "It was checked against the key in the same file. Give the server's with --key.",
    "Se comparó con la clave del mismo archivo. Indica la del servidor con --key.",
)
_OWN_KEY = Phrase(
    "That key is the record's own. Give the server's with --key to check whose it is.",
    "Esa clave es la de la propia acta. Indica la del servidor con --key para saber de quién es.",
)
_LIVE = Phrase(
    "The table has not ended, so this is only the server's word: nothing was checked here, and no"
    " receipt or key was used. Audit it again once it ends.",
    "La mesa no ha terminado, así que esto es solo la palabra del servidor: aquí no se comprobó"
    " nada, ni se usó ningún recibo ni clave. Vuelve a auditarla cuando termine.",
)
_ONLY_A_RECEIPT_FAILS = Phrase(
    "The record passes its own checks, but a receipt or notice changed after it was signed.",
    "El acta supera sus propias comprobaciones, pero un recibo o aviso cambió tras firmarse.",
)
_PROVED = Phrase("Proved:", "Queda probado:")
_SERVERS_WORD = Phrase("Only the server's word:", "Solo es palabra del servidor:")
_SOME_UNPROVED = Phrase(
    "No check failed, but some commands are NOT proved to be their seat's.",
    "No falla ninguna comprobación, pero NO está probado que algunas órdenes sean de su asiento.",
)
# By whether the table is live, and whether it is valid.
_VERDICTS = {
    (False, True): Phrase("The record holds.", "El acta es válida."),
    (False, False): Phrase("The record does NOT hold.", "El acta NO es válida."),
    (True, True): Phrase(
        "The server says that the game holds so far.",
        "El servidor dice que la partida es válida hasta ahora.",
    ),
    (True, False): Phrase(
        "The server says that the game does NOT hold.",
        "El servidor dice que la partida NO es válida.",
    ),
}


def print_report(report: Report, translator: Translator, *, is_key_bundled: bool) -> None:
    screen = Screen()
    title = translator.say(_TITLE, {"table": (report.table or "?")[:24], "events": report.events})
    screen.say(title, style="bold")
    translator = with_players(report, translator)
    for line in game_lines(report, translator):
        screen.say(line)
    screen.say("")
    for check in report.checks:
        _print_check(check, screen, translator)
    if report.departure:
        screen.say("")
        screen.say(f"{report.departure.detail}.", style="bold red")
    screen.say("")
    seats = report.entropy_seats
    screen.say(translator.say(_ENTROPY if seats else _NO_ENTROPY, {"seats": seats}))
    # A seat is named for whoever had it last.
    for each in filter(lambda key: not key.was_freed, report.seat_keys):
        screen.say(translator.say(_SEAT_KEY, dict(each)))
    if report.live:
        screen.say(translator.say(_LIVE, {}))
    elif report.key:
        given = _BUNDLED_KEY if is_key_bundled else _GIVEN_KEY
        screen.say(translator.say(_SEALED_WITH, {"key": report.key.public_key}))
        screen.say(translator.say(given if report.key_source == "given" else _OWN_KEY, {}))
    for heading, claims in ((_PROVED, report.proved), (_SERVERS_WORD, report.servers_word)):
        if claims and not report.live:
            screen.say("")
            screen.say(translator.say(heading, {}), style="bold")
            for claim in claims:
                screen.say(f"{claim.detail}.", "  - ")
    screen.say("")
    style = "bold red" if not report.valid else "bold yellow" if report.unproved else "bold green"
    screen.say(translator.say(_verdict(report), {}), style=style)


def one_line(number: int, found: Report | Refusal, translator: Translator) -> tuple[str, str, str]:
    """The sentence, prefix and style for one of many records."""
    place = translator.say(_LINE, {"number": number})
    if isinstance(found, Refusal):
        return f"{place}: {found.detail(translator)}", f"{translator.say(_UNREAD, {}):<9}", "red"
    title = translator.say(_TITLE, {"table": (found.table or "?")[:24], "events": found.events})
    failures = [
        f"{translator.say(_NAMES[check.name], {})}: {check.detail}"
        for check in found.checks
        if check.ok is False
    ]
    is_unproved = found.valid and found.unproved
    mark = f"{translator.say(_UNPROVED if is_unproved else _MARKS[found.valid], {}):<9}"
    return "; ".join([f"{place}: {title}", *failures]), mark, "red" if failures else ""


def _verdict(report: Report) -> Phrase:
    """A receipt that fails its own signature is no evidence against the record."""
    failures = [check.code for check in report.checks if check.ok is False]
    if failures == [Failed.RECEIPT_NOT_SIGNED.code] and not report.live:
        return _ONLY_A_RECEIPT_FAILS
    if report.valid and report.unproved:
        return _SOME_UNPROVED
    return _VERDICTS[report.live, report.valid]


def _print_check(check: Check, screen: Screen, translator: Translator) -> None:
    mark, name = translator.say(_MARKS[check.ok], {}), translator.say(_NAMES[check.name], {})
    screen.say(check.detail, f"  {mark:<9}{name:<12}", "red" if check.ok is False else "")
    # Only strings are printed. For events, the detail gives the difference, and `--json` both.
    for phrase, value in ((_RECORDED, check.recorded), (_EXPECTED, check.expected)):
        if isinstance(value, str):
            screen.say(translator.say(phrase, {"value": value[:LONGEST_VALUE]}), _INDENT)

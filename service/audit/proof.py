"""The end of a report: what an audit that passes has proved, and what is the server's word."""

from collections.abc import Iterator, Sequence
from typing import TypeAlias

from domain.disputes.receipts import DisputesReceipt
from domain.language import Refusal, Rule
from domain.table.receipts import Receipt
from domain.table.state import Table
from service.audit.checks import Examined
from service.audit.inputs import Evidence
from service.audit.messages import Skipped
from service.audit.seat_keys import SeatCommand, unproved_among

# A rule with its facts, which says itself in either language.
Claim: TypeAlias = Refusal


class Proved(Rule):
    LAWFUL_GAME = (
        "The deals follow from a secret that was fixed at the start, and every move and point from"
        " the rules",
        "Los repartos salen de un secreto fijado al principio, y cada jugada y cada punto, de las"
        " reglas",
    )
    SIGNED = (
        "{count} of the {sent} commands from {seat:seat} were signed with that seat's key",
        "{count} de las {sent} órdenes de {seat:seat} se firmaron con la clave de ese asiento",
    )
    RECEIPTED = (
        "Up to event {seq}, this is the history that the server gave you receipts for",
        "Hasta el evento {seq}, este es el historial del que el servidor te dio recibos",
    )
    DISPUTES_KEPT = (
        "All that your disputes receipts cover is unchanged. Disputes: {disputes}. Rulings:"
        " {rulings}. Looks: {looks}",
        "No ha cambiado nada de lo que cubren tus recibos de reclamaciones. Reclamaciones:"
        " {disputes}. Resoluciones: {rulings}. Consultas: {looks}",
    )


class Word(Rule):
    EVERYTHING = "Everything, until the table has ended", "Todo, hasta que termine la mesa"
    KEY_NOT_VOUCHED_FOR = (
        "That {seat:seat} sent these, under a new key that the one before did not sign for:"
        " {which:phrase}",
        "Que {seat:seat} envió esto, con una clave nueva que la anterior no firmó: {which:phrase}",
    )
    SEAT_RETAKEN = (
        "That the same person sent these, after a seat was freed and taken again under the same"
        " name without its key: {which:phrase}",
        "Que envió esto la misma persona, tras liberarse un asiento y ocuparse de nuevo con el"
        " mismo nombre y sin su clave: {which:phrase}",
    )
    GIVEN_TO_BOT = (
        "That {seat:seat} was banned or erased, for which the server gave that seat to a bot:"
        " {which:phrase}",
        "Que hubo un veto o un borrado por el que el servidor dio a un bot el asiento de"
        " {seat:seat}: {which:phrase}",
    )
    NOT_SIGNED = (
        "That {seat:seat} sent {count} of that seat's {sent} commands: the file has no signature"
        " for them, and you have no receipt",
        "Que {seat:seat} envió {count} de las {sent} órdenes de ese asiento: el archivo no tiene"
        " su firma, ni tú su recibo",
    )
    WHOSE_KEY = (
        "Whose keys signed for {seats:seats}: each of them can check their own",
        "De quién son las claves con que firmaron {seats:seats}: cada cual puede comprobar la suya",
    )
    NOT_BY_A_SEAT = (
        "That these were due, which no seat sent: {which:phrase}",
        "Que procedía esto, que ningún asiento envió: {which:phrase}",
    )
    AFTER_THE_RECEIPTS = (
        "That no move after event {seq} was dropped",
        "Que no se suprimió ninguna jugada después del evento {seq}",
    )
    NO_RECEIPTS = (
        "That this is the history that the players saw, with no move dropped",
        "Que este es el historial que vieron los jugadores, sin ninguna jugada suprimida",
    )
    NO_DISPUTES_RECEIPT = (
        "That no dispute, ruling or look was dropped or altered, and so the result after rulings",
        "Que no se suprimió ni alteró ninguna reclamación, resolución o consulta, y así el"
        " resultado tras las resoluciones",
    )
    LATER_DISPUTES = (
        "Any dispute, ruling or look since your last disputes receipt. The file has {count}",
        "Toda reclamación, resolución o consulta posterior a tu último recibo de reclamaciones."
        " El archivo tiene {count}",
    )
    SERVERS_KEY = (
        "Whose key signed the file, since you did not give that key",
        "De quién es la clave que firmó el archivo, pues no indicaste esa clave",
    )
    THE_REST = (
        "Names and times, and that the operator, who can read every card, told nobody",
        "Los nombres y las horas, y que el operador, que puede leer todas las cartas, no se lo dijo"
        " a nadie",
    )


def claims_of(evidence: Evidence, found: Examined, table: Table) -> Iterator[Claim]:
    """Yield `Proved` and `Word` claims about an ended table at which no check has failed."""
    yield Proved.LAWFUL_GAME()
    for each in unproved_among(found.commands):
        yield Word[each.code.upper()](seat=each.seat, which=found.teller.listed(each.events))
    yield from _of_seats(found.commands, table)
    if imposed := _imposed(evidence, table):
        yield Word.NOT_BY_A_SEAT(which=found.teller.listed(imposed))
    yield from _of_receipts(evidence, table)
    yield from _of_disputes(evidence)
    is_unknown = any(each.code == Skipped.CASE_KEY_UNKNOWN.code for each in found.results)
    if is_unknown or evidence.are_keys_bundled or not evidence.keys:
        yield Word.SERVERS_KEY()
    yield Word.THE_REST()


def _of_seats(commands: Sequence[SeatCommand], table: Table) -> Iterator[Claim]:
    """Count what each seat's last occupant sent after joining."""
    strangers = []
    for seat in range(len(table.seats)):
        of_seat = [each for each in commands if each.seat == seat and each.doubt != "given_to_bot"]
        joined = max((at for at, each in enumerate(of_seat) if each.is_join), default=None)
        if joined is None or table.seats[seat].is_original_bot or table.seats[seat].is_free:
            continue
        join, *sent = of_seat[joined:]
        if signed := sum(each.is_signed and not each.doubt for each in sent):
            yield Proved.SIGNED(seat=seat, count=signed, sent=len(sent))
            strangers += [] if any(each.is_own for each in (join, *sent)) else [seat]
        if bare := sum(not (each.is_signed or each.is_own or each.doubt) for each in sent):
            yield Word.NOT_SIGNED(seat=seat, count=bare, sent=len(sent))
    if strangers:
        yield Word.WHOSE_KEY(seats=strangers)


def _imposed(evidence: Evidence, table: Table) -> list[int]:
    """List the commands of the host, the operator and the clock, and a bot's for a person."""
    bots = [number for number, seat in enumerate(table.seats) if seat.is_original_bot]
    return [
        each["seq"]
        for each in evidence.record["events"][1:]
        if each["seq"] == each["command"] and each["actor"] != "seat"
        if each["actor"] != "bot" or each["data"]["seat"] not in bots
    ]


def _of_receipts(evidence: Evidence, table: Table) -> Iterator[Claim]:
    reached = max((each.seq for each in evidence.receipts if isinstance(each, Receipt)), default=0)
    yield Proved.RECEIPTED(seq=reached) if reached else Word.NO_RECEIPTS()
    if 0 < reached < table.seq:
        yield Word.AFTER_THE_RECEIPTS(seq=reached)


def _of_disputes(evidence: Evidence) -> Iterator[Claim]:
    receipts = [each for each in evidence.receipts if isinstance(each, DisputesReceipt)]
    if not receipts or (docket := evidence.docket) is None:
        yield Word.NO_DISPUTES_RECEIPT()
        return
    signed = [dispute for each in receipts for dispute in each.disputes]
    kept = {
        "disputes": len({each.id for each in signed}),
        "rulings": len({each.id for each in signed if each.ruling}),
        "looks": max(each.looks.count for each in receipts),
    }
    yield Proved.DISPUTES_KEPT(**kept)
    in_all = len(docket.opened) + len(docket.rulings) + len(docket.looks)
    yield Word.LATER_DISPUTES(count=in_all - sum(kept.values()))

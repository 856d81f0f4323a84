"""Every code that an answer can carry, with its English sentence, read from the rules."""

import re
from collections.abc import Iterable

from api.problems import status_of
from domain.club.decide import ClubRefused
from domain.disputes.decide import DisputeRefused
from domain.game import Illegal
from domain.games import GAMES
from domain.language import Rule
from domain.malformed import Malformed
from domain.match import Ending
from domain.referee.refusals import IllegalInScript, Unreadable
from domain.table.refusals import Refused
from domain.tournament.refusals import (
    BadForTournament,
    NotEntrant,
    NotInTournament,
    TournamentRefused,
)
from service import errors
from service.advice.refusals import NoAdvice
from service.audit.inputs import BadEvidence
from service.audit.proof import Proved, Word


def general_errors() -> list[Rule]:
    kinds = [kind for kind in Rule.__subclasses__() if kind.__module__ == errors.__name__]
    kinds += [Malformed, Refused, DisputeRefused, ClubRefused, Illegal, NoAdvice]
    kinds += [BadForTournament, NotEntrant, NotInTournament, TournamentRefused]
    return [rule for kind in kinds for rule in kind]


def code_tables() -> dict[str, list[dict[str, object]]]:
    tables = {"Errors": _rows(sorted(general_errors(), key=status_of))}
    for game in GAMES.values():
        tables[f"Errors in {game.title}"] = _rows(game.refusals)
        tables[f"Reasons for points in {game.title}"] = _rows(game.reasons, has_status=False)
    return tables | {
        "Reasons that a game ends": _rows(Ending, has_status=False),
        "Errors in a posted record": _rows(BadEvidence),
        "What an audit proves": _rows(Proved, has_status=False),
        "What an audit leaves to the server's word": _rows(Word, has_status=False),
        "Errors in a referee's script": _rows(Unreadable),
        "Illegal moves in a referee's script": _rows(IllegalInScript, has_status=False),
    }


def _rows(rules: Iterable[Rule], *, has_status: bool = True) -> list[dict[str, object]]:
    return [
        {"code": rule.code, "sentence": re.sub(r"{(\w+):\w+}", r"{\1}", rule.phrase.en)}
        | ({"status": status_of(rule)} if has_status else {})
        for rule in rules
    ]

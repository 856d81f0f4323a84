"""The referee, for scripts that arrive over HTTP."""

from domain.referee.verdicts import Verdict, verdict_on
from domain.words import Voice
from service.access import Caller
from service.clock import politely
from service.core import Service
from service.errors import granted
from service.scripts import split_file


def judge(service: Service, caller: Caller, document: bytes) -> Verdict | list[Verdict]:
    file = granted(split_file(document, most_scripts=service.settings.max_scripts))
    voice = Voice(caller.language)
    if file.is_single:
        number, heard = next(file.hearings())
        return verdict_on(number, granted(heard), voice)
    return [verdict_on(number, heard, voice) for number, heard in politely(file.hearings())]

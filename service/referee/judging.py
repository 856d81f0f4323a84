"""The referee, for scripts that arrive over HTTP."""

from domain.language import Language, Translator
from domain.referee.tries import MOST_TRIES
from domain.referee.verdicts import Verdict, verdict_on
from service.clock import yielding
from service.errors import or_raise
from service.referee.script_files import split_file


def judge(document: bytes, language: Language, most_scripts: int) -> Verdict | list[Verdict]:
    file = or_raise(split_file(document, most_scripts=most_scripts))
    translator = Translator(language)
    runs = file.runs(yielding(iter(range(MOST_TRIES))))
    if file.is_single:
        number, heard = next(runs)
        return verdict_on(number, or_raise(heard), translator)
    return [verdict_on(number, heard, translator) for number, heard in yielding(runs)]

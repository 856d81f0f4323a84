"""The referee, for scripts that arrive over HTTP."""

from domain.language import Language, Refusal, Translator
from domain.referee.steps import ScriptRun
from domain.referee.tries import MOST_TRIES
from domain.referee.verdicts import Verdict, verdict_on
from service.clock import yielding
from service.errors import or_raise
from service.referee.messages import UnreadableScriptError, script_message
from service.referee.script_files import split_file


def judge(document: bytes, language: Language, most_scripts: int) -> Verdict | list[Verdict]:
    file = or_raise(split_file(document, most_scripts=most_scripts))
    translator = Translator(language)
    runs = file.runs(yielding(iter(range(MOST_TRIES))))
    if file.is_single:
        number, heard = next(runs)
        if isinstance(heard, Refusal):
            raise UnreadableScriptError(heard)
        return _verdict(number, heard, translator)
    return [_verdict(number, heard, translator) for number, heard in yielding(runs)]


def _verdict(number: int, run: ScriptRun | Refusal, translator: Translator) -> Verdict:
    verdict = verdict_on(number, run, translator)
    if isinstance(run, Refusal) or not run.illegal_move:
        return verdict
    why, naming = run.illegal_move[1], run.naming(translator)
    message = script_message(why, naming)
    is_same = message == why.detail(naming)
    return verdict if is_same else verdict.model_copy(update={"message": message})

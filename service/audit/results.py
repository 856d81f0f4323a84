"""What one check comes to, and how that is shown."""

from pydantic import Field, JsonValue

from domain.language import LANGUAGES, Language, Rule, Translator
from domain.model import Model
from service.audit.inputs import shown
from service.audit.messages import Failed
from service.store.notes import CheckName, CheckResult


class Check(Model):
    name: CheckName
    ok: bool | None = Field(description="Null if there was nothing to check, or no way to.")
    code: str
    detail: str
    seq: int | None = Field(description="For a failure, the first event that is wrong.")
    recorded: JsonValue = Field(description="What the record holds there.")
    expected: JsonValue = Field(description="What it should hold.")


def to_check(result: CheckResult, language: Language, *, is_live: bool = False) -> Check:
    """The particulars of a failure may hold hidden cards, so they wait for the game's end."""
    fields = result.model_dump(exclude={"details"}) | {"detail": result.details[language]}
    if is_live and result.ok is False:
        withheld = Failed.WITHHELD()
        fields |= {"code": withheld.code, "detail": withheld.detail(Translator(language))}
        fields |= {"recorded": None, "expected": None}
    return Check.model_validate(fields)


def _result(name: CheckName, ok: bool | None, rule: Rule, facts: dict[str, object]) -> CheckResult:
    details: dict[str, str] = {each: Translator(each).say(rule.phrase, facts) for each in LANGUAGES}
    return CheckResult(name=name, ok=ok, code=rule.code, details=details)


def passed(name: CheckName, rule: Rule, **facts: object) -> CheckResult:
    return _result(name, True, rule, facts)


def unchecked(name: CheckName, rule: Rule, **facts: object) -> CheckResult:
    return _result(name, None, rule, facts)


def failed(
    name: CheckName,
    rule: Rule,
    seq: int | None,
    recorded: JsonValue = None,
    expected: JsonValue = None,
    **facts: object,
) -> CheckResult:
    particulars = {"seq": seq, "recorded": shown(recorded), "expected": shown(expected)}
    return _result(name, False, rule, facts | {"seq": seq}).model_copy(update=particulars)

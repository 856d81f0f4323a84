"""However a file is saved its scripts are found, and a broken one spoils no other."""

import codecs
import json
from types import SimpleNamespace

import pytest

from domain.language import Refusal, Translator
from domain.referee.verdicts import verdict_on
from service.referee.script_files import MOST_BYTES, split_file
from tests.quick.domain.referee.scripts import CASES, TRUCO, as_expected

LINES = "\n".join(map(json.dumps, CASES))
PRETTY = "\n".join(json.dumps(case, indent=2) for case in CASES)
GOOD = json.dumps({**TRUCO, "options": {"target": 30}, "moves": ["0 fold"]})
GOOD_PRETTY = json.dumps(json.loads(GOOD), indent=2)

SAVED = {
    "utf-8 with a mark": LINES.encode("utf-8-sig"),
    "utf-16 with a mark": LINES.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be with a mark": codecs.BOM_UTF16_BE + LINES.encode("utf-16-be"),
    "windows-1252": LINES.replace("esta primero", "está primero").encode("cp1252"),
    "joined files": b"\n".join(line.encode("utf-8-sig") for line in LINES.splitlines()),
    "cr": LINES.replace("\n", "\r").encode(),
    "blank lines": ("\n \n" + LINES.replace("\n", "\r\n\r\n  \r\n") + "\n\n").encode(),
    "upper case": LINES.upper().encode(),
    "title case": LINES.title().encode(),
    "extra spaces": LINES.replace(" ", "  ").encode(),
    "tabs and no-break spaces": LINES.replace(" ", "\t\xa0").encode(),
    "comments and fences": f"# Sunday\n```json\n{LINES}\n  // the end\n```\n".encode(),
    "list": json.dumps(CASES).encode(),
    "pretty list": json.dumps(CASES, indent=4).encode(),
    "list with a last comma": ("[\n" + LINES.replace("\n", ",\n") + ",\n]").encode(),
    "pretty, one after another": PRETTY.encode(),
    "all on one line": LINES.replace("\n", "").encode(),
}


def judge_file(raw, translator, **limit):
    if isinstance(file := split_file(raw, **limit), Refusal):
        return file
    verdicts = tuple(verdict_on(number, run, translator) for number, run in file.runs())
    return SimpleNamespace(verdicts=verdicts, is_single=file.is_single)


def outcomes(text):
    verdicts = judge_file(text.encode(), Translator()).verdicts
    assert [verdict.script for verdict in verdicts] == list(range(1, len(verdicts) + 1))
    return [verdict.valid or verdict.code for verdict in verdicts]


@pytest.fixture(scope="module")
def clean_verdicts():
    return judge_file(LINES.encode(), Translator()).verdicts


@pytest.mark.parametrize("raw", SAVED.values(), ids=SAVED)
def test_a_file_gives_the_verdicts_of_a_clean_one(raw, clean_verdicts):
    verdicts = judge_file(raw, Translator()).verdicts
    for verdict, case in zip(verdicts, CASES, strict=True):
        assert as_expected(verdict.model_dump(mode="json"), case), verdict
    assert verdicts == clean_verdicts


@pytest.mark.parametrize("place", range(3))
def test_a_line_that_is_cut_anywhere_spoils_no_other(place):
    for cut in range(1, len(GOOD)):
        for broken in (GOOD[:cut], GOOD[cut:]):
            lines = [GOOD, GOOD]
            lines.insert(place, broken)
            found = outcomes("\n".join(lines))
            assert found.pop(place) is not True, broken
            assert found == [True, True], broken


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("seat 0 folded", "not_json"),
        (GOOD.replace('"', "'"), "not_json"),
        (GOOD + "}", "not_json"),
        ("42", "bad_value"),
        ("null", "bad_value"),
        ("[]", "bad_value"),
        ('{"game": "truco", "game": "brisca"}', "repeated_key"),
        ('{"seats": NaN}', "not_a_json_number"),
        ('{"seats": ' + "9" * 5000 + "}", "not_a_json_number"),
        ('{"game": "\\ud800"}', "half_a_character"),
        ('{"name": ' + "[" * 100_000, "too_deep"),
    ],
    ids=lambda value: value[:20],
)
def test_a_line_that_is_no_script_spoils_no_other(line, code):
    assert outcomes(f"{GOOD}\n{line}\n{GOOD}") == [True, code, True]


def test_a_broken_line_is_found_among_unevenly_indented_ones():
    assert outcomes(f"{GOOD}\n  {GOOD[:30]}\n    {GOOD}") == [True, "not_json", True]


@pytest.mark.parametrize("layout", ["{}\n{}\n{}", "[\n{},\n{},\n{}\n]"])
@pytest.mark.parametrize("lost", [",", "]", "}", '"', ":"])
def test_a_broken_pretty_script_spoils_no_other(layout, lost):
    text = layout.format(GOOD_PRETTY, GOOD_PRETTY.replace(lost, "", 1), GOOD_PRETTY)
    assert outcomes(text) == [True, "not_json", True]


def test_a_repeated_key_in_a_list_spoils_no_other_script():
    assert outcomes(f'[{GOOD}, {{"seats": 2, "seats": 2}}, {GOOD}]') == [True, "repeated_key", True]


def test_a_list_that_was_cut_short_is_not_taken_for_whole():
    assert outcomes(f"[\n{GOOD},\n{GOOD},\n") == [True, True, "unclosed_list"]


def test_broken_json_is_placed_by_the_files_own_line_and_column():
    text = f'{GOOD}\r\n\r\n  {{"game": truco}}\r\n{{\r\n  "game": "truco"\r\n  "hands": []\r\n}}'
    _, second, third = judge_file(text.encode(), Translator()).verdicts
    assert "line 3, column 12" in second.detail
    assert "line 6, column 3" in third.detail


def test_prose_is_one_fault():
    assert outcomes("Seat 0 led.\nSeat 1 folded.\n") == ["not_json"]


@pytest.mark.parametrize(
    ("text", "is_single"),
    [(GOOD, True), (GOOD_PRETTY, True), (GOOD[:-1], True), (f"[{GOOD}]", False), (GOOD * 2, False)],
)
def test_only_one_bare_script_is_single(text, is_single):
    assert judge_file(text.encode(), Translator()).is_single is is_single


@pytest.mark.parametrize("raw", [b"", b" \r\n", codecs.BOM_UTF8, b"[ ]", b"#"])
def test_an_empty_file_is_refused(raw):
    assert judge_file(raw, Translator()).code == "no_scripts"


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_with_no_mark_is_refused_as_such(encoding):
    verdicts = judge_file(GOOD.encode(encoding), Translator()).verdicts
    assert [verdict.code for verdict in verdicts] == ["not_text"]


def test_a_file_past_the_size_limit_is_refused():
    assert judge_file(GOOD.ljust(MOST_BYTES + 1).encode(), Translator()).code == "file_too_large"


@pytest.mark.parametrize("line", [GOOD, GOOD[:-1]], ids=["whole", "broken"])
def test_more_scripts_than_allowed_are_refused(line):
    raw = f"{line}\n".encode() * 3
    assert len(judge_file(raw, Translator(), most_scripts=3).verdicts) == 3
    assert judge_file(raw, Translator(), most_scripts=2).code == "too_many_scripts"

"""`tapete referee`."""

import json
import re
import shlex
import subprocess
from contextlib import chdir
from unittest.mock import ANY

import pytest

from tests import ROOT
from tests.quick.domain.referee.scripts import CASES, CASES_FILE, TRUCO, as_expected
from tests.support.cli import run
from tests.support.servers import TAPETE, clean_env

MANUAL = (ROOT / "docs/auditor/referee.md").read_text("utf-8")

FALSE = ("illegal", "plays")
VALID = {**TRUCO, "moves": ["0 call envido", "1 decline"]}
ILLEGAL = {**TRUCO, "moves": ["0 play 7o", "0 play 6o"]}
UNREADABLE = {**TRUCO, "movs": []}


def referee(*arguments, scripts=(), status=0):
    with chdir(ROOT):
        return run("referee", *arguments, typed="\n".join(map(json.dumps, scripts)), status=status)


def referee_process(*arguments, scripts=(), **env):
    result = subprocess.run(
        [TAPETE, "referee", *arguments],
        input="\n".join(map(json.dumps, scripts)),
        env=clean_env(**env),
        cwd=ROOT,
        capture_output=True,
        encoding="utf-8",
        timeout=60,
    )
    assert "Traceback" not in result.stderr
    return result


def verdicts(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_each_case_gets_its_verdict():
    result = referee_process(CASES_FILE, "--json")
    for verdict, case in zip(verdicts(result), CASES, strict=True):
        assert as_expected(verdict, case), case["name"]
    assert (result.returncode, result.stderr) == (1, "")


@pytest.mark.parametrize(
    ("scripts", "status"),
    [([VALID], 0), ([ILLEGAL, VALID], 1), ([VALID, UNREADABLE, ILLEGAL], 2)],
)
def test_the_worst_script_sets_the_exit_code_and_each_gets_its_line(scripts, status):
    result = referee("-", "--json", scripts=scripts, status=status)
    assert [(each["script"], each["valid"], "move" in each) for each in verdicts(result)] == [
        (number, script is VALID, script is ILLEGAL) for number, script in enumerate(scripts, 1)
    ]


@pytest.mark.parametrize(
    ("language", "sentences"),
    [
        ("en", ["Valid.", "Script 2 is unreadable", "Move 2, '0 play 6o', is illegal", "1 valid"]),
        ("es", ["Válido.", "El guion 2 es ilegible", "La jugada 2, '0 play 6o'", "Válidos: 1"]),
    ],
)
def test_a_transcript_tells_every_script(language, sentences):
    result = referee("-", "--lang", language, scripts=[VALID, UNREADABLE, ILLEGAL], status=2)
    assert [sentence for sentence in sentences if sentence not in result.stdout] == []


@pytest.mark.parametrize(
    ("file", "cause"),
    [("nowhere.json", "no such file"), ("docs", "a directory"), ("-", "holds no script")],
)
def test_a_file_with_nothing_to_judge_is_named_with_the_cause(file, cause):
    result = referee(file, "--json", status=2)
    assert result.stdout == ""
    assert result.stderr.startswith(f"{file}: ")
    assert cause in result.stderr


def test_a_scripts_text_cannot_drive_the_terminal():
    text = "\x1b]0;title\x07\x9b2J"
    scripts = [{**VALID, "name": text}, {**TRUCO, text: 1}, {**TRUCO, "moves": [text]}]
    output = referee("-", scripts=scripts, status=2).stdout + referee(text, status=2).stderr
    assert output.count(r"\x1b]0;title\x07") == 4
    assert output.replace("\n", "").isprintable()


def test_a_terminal_without_accents_still_gets_the_transcript():
    result = referee_process("-", "--lang", "es", scripts=[VALID], PYTHONIOENCODING="ascii")
    assert r"V\xe1lido" in result.stdout


def test_the_referee_loads_nothing_of_the_server():
    timings = referee_process("-", scripts=[VALID], PYTHONPROFILEIMPORTTIME=1).stderr
    imported = {line.rpartition("|")[2].strip() for line in timings.splitlines()}
    assert "domain.games" in imported
    assert not imported & {"flask", "gevent", "numpy", "redis", "rq"}


def test_the_manual_shows_what_the_command_prints():
    shown = re.findall(r"^\$ tapete referee (.*)\n([^$`]*)", MANUAL, re.MULTILINE)
    assert shown
    for arguments, output in shown:
        assert referee(*shlex.split(arguments), status=ANY).stdout == output


def test_each_games_example_is_valid():
    files = [path for path in (ROOT / "docs/examples").glob("*.json") if path.stem not in FALSE]
    scripts = [json.loads(path.read_bytes()) for path in files]
    assert len({script["game"] for script in scripts}) >= 4
    assert referee("-", scripts=scripts).exit_code == 0

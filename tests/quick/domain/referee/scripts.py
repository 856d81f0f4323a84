"""Scripts for tests to start from. The verdicts in cases.jsonl are model-labelled."""

import json
from pathlib import Path

from domain.language import Translator
from domain.referee.script_run import run_script
from domain.referee.verdicts import verdict_on

CASES_FILE = Path(__file__).with_name("cases.jsonl")
CASES = [json.loads(line) for line in CASES_FILE.read_text("utf-8").splitlines()]

TRUCO = {"game": "truco", "hands": ["7o 6o 4c", "3e 2b 12c"]}
BRISCA = {"game": "brisca", "hands": ["4c 5e 6b", "7c 1e 3o"], "trump": "5o"}
ESCOBA = {"game": "escoba", "hands": ["12b 1c 2c", "3e 4e 6e"], "table": "5c 4o 7e 11o"}
DEDO = {"game": "dedo_cagado", "hands": ["5o", "5c 1b"]}


def judge(script, language="en", **changes):
    run = run_script({**script, **changes} if changes else script)
    return verdict_on(1, run, Translator(language)).model_dump(mode="json")


def as_expected(verdict, case):
    return {key: verdict.get(key) for key in case["expect"]} == case["expect"]

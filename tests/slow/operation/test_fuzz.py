"""Schemathesis against a real server. `make fuzz` runs it for longer."""

import json
import os
import re
import subprocess

from api.app import create_app
from api.openapi.document import routes_of
from tests import ROOT
from tests.support.in_process import FakeRig
from tests.support.roles import ADMIN_TOKEN
from tests.support.servers import SCRIPTS, Server, clean_env

SECONDS = os.environ.get("FUZZ_SECONDS")
SEED = os.environ.get("FUZZ_SEED", "1")
CHECKS = (
    "not_a_server_error,status_code_conformance,content_type_conformance,"
    "response_headers_conformance,response_schema_conformance"
)
SHORT = ["--phases", "fuzzing", "--max-examples", "8"]
LONG = ["--phases", "examples,coverage,fuzzing", "--max-examples", "50", "--max-time", SECONDS]


def test_no_answer_is_a_500_or_departs_from_the_openapi_document(tmp_path):
    settings = {"TAPETE_ADMIN_TOKEN": ADMIN_TOKEN, "TAPETE_RATE_LIMIT": "off"}
    settings["TAPETE_HEARTBEAT_SECONDS"] = "0.25"
    with Server(tmp_path / "data", settings) as server:
        command = [SCRIPTS / "schemathesis", "run", f"{server.url}/openapi.json", "--seed", SEED]
        command += ["--checks", CHECKS, "--suppress-health-check", "all", "--no-shrink"]
        command += ["--generation-database", "none", "--max-redirects", "0"]
        env = clean_env(
            SCHEMATHESIS_HOOKS="tests.slow.operation.fuzz_hooks",
            PYTHONPATH=ROOT,
            FUZZ_URL=server.url,
            FUZZ_SEED=SEED,
            PYTHONHASHSEED=SEED,
            no_proxy="127.0.0.1",
        )
        run = subprocess.run([*command, *(LONG if SECONDS else SHORT)], env=env, cwd=tmp_path)
    assert run.returncode == 0

    lines = [json.loads(line) for line in server.log().splitlines() if line.startswith("{")]
    assert [line for line in lines if line["level"] == "error"] == []
    let_in = {
        f"{line['method']} {line['path']}"
        for line in lines
        if line["message"] == "request" and line["status"] not in (401, 404)
    }
    for route in routes_of(create_app(FakeRig().service)):
        if route.path.startswith("/v1"):
            pattern = f"{route.method} {re.sub(r'{[a-z]+}', '[^/]+', route.path)}"
            assert any(re.fullmatch(pattern, each) for each in let_in), f"Never reached: {pattern}"

"""openapi-typescript's types with openapi-fetch, compiled strictly and run against a server."""

import shutil
from pathlib import Path

from tests import ROOT
from tests.long.clients.running import run

HERE = Path(__file__).parent
NODE_MODULES = ROOT / "node_modules"
TOOLS = NODE_MODULES / ".bin"


def test_a_typed_client_compiles_and_plays_a_game(server, tmp_path):
    assert (TOOLS / "tsc").exists(), "Run `make node_modules` first"
    (tmp_path / "node_modules").symlink_to(NODE_MODULES)
    shutil.copy(HERE / "play.mts", tmp_path)
    document = f"{server.url}/openapi.json"
    run(TOOLS / "openapi-typescript", document, "-o", "tapete.d.ts", cwd=tmp_path)
    run(TOOLS / "tsc", "--strict", "--module", "nodenext", "play.mts", cwd=tmp_path)
    assert "finished after" in run("node", "play.mjs", server.url, cwd=tmp_path)

import re
import shutil
import subprocess
import sys
import sysconfig
import venv

import httpx

from tests import ROOT
from tests.support.ports import free_port
from tests.support.servers import SCRIPTS, Background, RedisServer, Server, wait_until

PACKAGES = ("api", "cli", "domain", "service", "worker")


def bots_finish_a_game(url):
    with httpx.Client(base_url=url, trust_env=False, timeout=30) as client:
        wait_until(lambda: client.get("/readyz").status_code == 200)
        bots = {"0": "random", "1": "random"}
        table = {"game": "brisca", "seats": 2, "options": {"target": 1}, "bots": bots}
        table_id = client.post("/v1/tables", json=table).raise_for_status().json()["id"]
        view = f"/v1/tables/{table_id}"
        return wait_until(lambda: client.get(view).json()["status"] == "finished")


def test_the_procfile_plays_a_game_under_honcho_and_drops_no_files(tmp_path):
    home = tmp_path / "home"
    home.mkdir()
    port = free_port()
    command = [SCRIPTS / "honcho", "start", "-f", ROOT / "Procfile", "-p", str(port)]
    with RedisServer(tmp_path / "redis") as redis:
        env = {"REDIS_URL": redis.url, "TAPETE_SIGNING_KEY": "ab" * 32}
        env |= {"HOME": home, "XDG_RUNTIME_DIR": home}
        with Background(command, tmp_path / "log", env, cwd=home) as honcho:
            wait_until(lambda: f"listens on 0.0.0.0, port {port}" in honcho.log())
            assert bots_finish_a_game(f"http://127.0.0.1:{port}")
            assert list(home.iterdir()) == []
    assert len(re.findall(r"(web|worker)\.1 stopped \(rc=(0|-15)\)", honcho.log())) == 2


def install_wheel(folder):
    """Build and install Tapete alone; its dependencies are borrowed from this environment."""
    source, environment = folder / "source", folder / "environment"
    for package in PACKAGES:
        shutil.copytree(ROOT / package, source / package)
    for path in (ROOT / "pyproject.toml", ROOT / "README.md"):
        shutil.copy(path, source)
    build = [sys.executable, "-m", "build", "--wheel", "--outdir", folder, source]
    subprocess.run(build, check=True, cwd=folder)
    venv.create(environment, symlinks=True)
    pip = [sys.executable, "-m", "pip", "--python", environment / "bin/python"]
    subprocess.run([*pip, "install", "--no-deps", *folder.glob("*.whl")], check=True, cwd=folder)
    [site] = environment.glob("lib/*/site-packages")
    (site / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    return environment / "bin/tapete"


def test_an_installed_wheel_serves_from_a_folder_of_lookalike_packages(tmp_path):
    program = install_wheel(tmp_path)
    project = tmp_path / "project"
    for decoy in [*(f"{package}/__init__.py" for package in PACKAGES), "gunicorn.conf.py"]:
        (project / decoy).parent.mkdir(parents=True, exist_ok=True)
        (project / decoy).write_text("raise SystemExit('a decoy was imported')")
    with Server(tmp_path / "data", cwd=project, program=program) as server:
        assert bots_finish_a_game(server.url)
        for path in ("/", "/static/js/games/truco.js", "/static/deck/art.svg"):
            assert httpx.get(server.url + path, trust_env=False).status_code == 200
    assert "decoy" not in server.log()

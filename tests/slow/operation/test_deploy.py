import re
import shutil
from tempfile import TemporaryDirectory

from cli.server.redis_program import find_redis
from service.ops import metrics
from service.settings import Settings
from tests import ROOT
from tests.support.rig import Rig
from tests.support.servers import Background

PAGE = (ROOT / "docs/operator/README.md").read_text()


class DeployedRedis(Background):
    def __init__(self, folder, socket):
        where = ["--dir", folder, "--port", "0", "--unixsocket", socket]
        folder.mkdir(exist_ok=True)
        config = shutil.copy(ROOT / "deploy/redis.conf", folder)  # Redis may rewrite it.
        super().__init__([find_redis(), config, *where], folder / "log")

    def is_ready(self):
        return "ready to accept connections" in self.log_of_this_run().lower()


def test_a_redis_on_the_shipped_configuration_is_safe_and_its_files_restore(tmp_path):
    live, copy = tmp_path / "live", tmp_path / "copy"
    url = "unix://{}".format
    with TemporaryDirectory(dir="/tmp") as short:  # A socket's path may not be long.
        with DeployedRedis(live, f"{short}/a") as redis:
            rig = Rig(url(f"{short}/a"))
            assert rig.service.redis_client.risks() == []
            table_id, players = rig.start()
            last = rig.play(players, moves=3)[-1]
            redis.kill()
        shutil.copytree(live / "appendonlydir", copy / "appendonlydir")
        with DeployedRedis(copy, f"{short}/b"):
            assert Rig(url(f"{short}/b")).view(table_id).seq == last.seq


def test_the_page_gives_every_setting_with_its_default():
    def written(default):
        if isinstance(default, bool):
            return "on" if default else "off"
        return str(default or "") if default != 0 else "0"

    settings = {
        field.validation_alias or f"TAPETE_{name.upper()}": written(field.default)
        for name, field in Settings.model_fields.items()
    }
    rows = re.findall(r"^\| `(REDIS_URL|TAPETE_\w+)` \|([^|]*)\|", PAGE, re.MULTILINE)
    assert {name: default.strip(" `") for name, default in rows} == settings


def test_the_page_gives_every_metric(rig):
    served = re.findall(r"# TYPE (\w+)", metrics.exposition(rig.service).decode())
    assert set(re.findall(r"^\| `(tapete_\w+)`", PAGE, re.MULTILINE)) == set(served)

import shutil
from tempfile import TemporaryDirectory

from cli.server.redis_program import find_redis
from service.ops.redis_checks import require_durable
from tests import ROOT
from tests.support.rig import Rig
from tests.support.servers import Background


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
            assert require_durable(rig.service.settings, rig.service.redis_client)
            table_id, players = rig.start()
            last = rig.play(players, moves=3)[-1]
            redis.kill()
        shutil.copytree(live / "appendonlydir", copy / "appendonlydir")
        with DeployedRedis(copy, f"{short}/b"):
            assert Rig(url(f"{short}/b")).view(table_id).seq == last.seq

"""API and worker processes side by side: what they report, and how they start."""

import json
import subprocess
from contextlib import ExitStack

import pytest
from redis import Redis

from service.errors import REDIS_ERRORS
from service.ops import health, metrics
from service.store.redis import keys
from service.store.redis.heartbeats import Heartbeat
from tests.support.client import Viewer, ok, refusal
from tests.support.ports import free_port
from tests.support.refusals import refused
from tests.support.rig import Rig
from tests.support.roles import ADMIN_TOKEN, SIGNING_KEY, Api, Worker, figures
from tests.support.servers import RedisServer, wait_until

PASSWORD = "redis-own-password"


def test_metrics_add_up_the_work_of_all_processes(tmp_path):
    with ExitStack() as stack:
        url = stack.enter_context(RedisServer(tmp_path / "redis")).url
        apis = [stack.enter_context(Api(tmp_path / name, url)) for name in "ab"]
        first, second = (stack.enter_context(api.client()) for api in apis)
        table = first.start(bots=[0, 1])
        for client in (first, second):
            client.open().join()
            client.get("/v1/tables/none")
        wait_until(lambda: figures(first).get("tapete_refusals_total no_such_table") == 2)
        before = wait_until(lambda: (now := figures(second))["tapete_feed_lag_seconds"] and now)
        assert before["tapete_feed_entries"] == 5
        assert before["tapete_commands_total seat"] == 2

        feed = Worker(tmp_path / "feed", url)
        feed.command += ["--only", "feed"]
        with feed:
            wait_until(lambda: figures(first)["tapete_queue_depth unattended"] == 1)
            assert refusal(first.get("/readyz")) == (503, "not_ready")
        with Worker(tmp_path / "worker", url):
            table.wait_for(lambda view: view["status"] == "finished")
            moves = len(table.moves())
            wait_until(lambda: figures(second).get("tapete_commands_total bot") == moves)
            wait_until(lambda: figures(second)["tapete_feed_entries"] == 0)
            after = figures(first)
    assert after["tapete_bot_moves_total basic"] >= moves
    assert after["tapete_bot_seconds_total basic"] > 0
    assert after["tapete_feed_lag_seconds"] == after["tapete_queue_depth unattended"] == 0


def test_a_scrape_during_an_outage_loses_no_count(tmp_path):
    redis = RedisServer(tmp_path)
    service = Rig(redis.url).service
    service.counts.add(metrics.REFUSALS, "store_unavailable")
    with pytest.raises(REDIS_ERRORS):
        service.metrics.exposition()
    with redis:
        assert b'{code="store_unavailable"} 1.0' in service.metrics.exposition()


def test_the_pulses_of_an_earlier_run_do_not_make_this_one_ready(rig):
    def beat():
        for role in health.WORKER_ROLES:
            rig.service.heartbeats.beat(role, Heartbeat(0, rig.time))

    beat()
    rig.service.monitor.up_since = rig.time = rig.time + 1
    with refused("not_ready"):
        rig.service.monitor.readiness()
    beat()
    assert rig.service.monitor.readiness().status == "ok"


class TlsRedis(RedisServer):
    """Its one port takes TLS and a password. The socket is only for seeing that it is up."""

    def __init__(self, folder):
        folder.mkdir()
        certificate, key, port = folder / "certificate.pem", folder / "key.pem", free_port()
        request = "openssl req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=localhost"
        files = ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate]
        subprocess.run([*request.split(), *files], check=True, capture_output=True)
        config = f"--bind 127.0.0.1 --tls-port {port} --tls-auth-clients no"
        files = ["--tls-cert-file", certificate, "--tls-key-file", key]
        super().__init__(folder, *config.split(), *files, "--requirepass", PASSWORD)
        self.untrusting_url = f"rediss://:{PASSWORD}@127.0.0.1:{port}"
        self.url = f"{self.untrusting_url}?ssl_ca_certs={certificate}"

    def is_ready(self):
        return "Ready to accept connections" in self.log_of_this_run()


def test_roles_that_start_before_their_tls_redis_recover_and_log_no_secret(tmp_path):
    store, queue = TlsRedis(tmp_path / "store"), TlsRedis(tmp_path / "queue")
    settings = {"queue_url": queue.url, "log_level": "debug"}
    api = Api(tmp_path / "api", store.url, **settings)
    worker = Worker(tmp_path / "worker", store.url, **settings)
    with api, worker, api.client() as client:
        assert client.get("/healthz").status_code == 200
        assert refusal(client.get("/readyz")) == (503, "store_unavailable")
        assert refusal(client.get("/v1/tables")) == (503, "store_unavailable")
        wait_until(lambda: worker.said("Redis is not answering"))
        wait_until(lambda: worker.said("The queue's Redis is not answering"))

        with store, queue:
            wait_until(lambda: client.get("/readyz").status_code == 200)
            table = client.start(bots=[1])
            ok(Viewer(client, f"../admin/tables/{table.id}", ADMIN_TOKEN).post("/looks"))
            assert table.play_out()["status"] == "finished"
            with Redis.from_url(store.url) as games, Redis.from_url(queue.url) as jobs:
                assert (games.keys("rq:*"), jobs.keys("tapete:*")) == ([], [])
                assert jobs.keys("rq:*")
                [(_, first)] = games.xrange(keys.events(table.id), count=1)
                secret = json.loads(first[b"private"])["secret"]
            with pytest.raises(REDIS_ERRORS, match="CERTIFICATE_VERIFY_FAILED"):
                Rig(store.untrusting_url).redis.ping()
    written = json.dumps(api.lines() + worker.lines())
    for private in (PASSWORD, SIGNING_KEY, ADMIN_TOKEN, table.players[0].token, secret):
        assert private not in written


def test_a_game_goes_on_under_a_new_signing_key_and_passes_its_audit(tight):
    settings = {"rate_limit": "off", "max_events": 1000}
    old, new = tight(**settings), tight(signing_key="6f" * 32, **settings)
    with old, new, old.client() as before, new.client() as after:
        table = before.start()
        table.play_out(moves=4)
        for each in (table, *table.players.values()):
            each.client = after
        table.play_out()
        receipts, record = table.players[0].receipts, ok(table.get("/record"))
        report = ok(after.post("/v1/audits", json={"record": record, "receipts": receipts}))
        published = {key["id"] for key in ok(after.get("/v1/keys"))["keys"]}
    used = {receipt["key_id"] for receipt in receipts}
    assert report["valid"]
    assert len(used) == 2
    assert used <= published

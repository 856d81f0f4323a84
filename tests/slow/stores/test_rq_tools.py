from click.testing import CliRunner
from rq.cli import main as rq

from worker.jobs import run_jobs


def test_a_failed_job_shows_in_rqs_own_tools(rig, redis_url, monkeypatch):
    monkeypatch.setattr("worker.turns.Turns.play_as_bot", lambda *_: 1 / 0)
    rig.create(bots={"0": "basic", "1": "basic"})
    rig.follow()
    run_jobs(rig.service, until_empty=True)
    queue = rig.service.queues.by_name["unattended"]
    (job_id,) = queue.failed_job_registry.get_job_ids()
    assert "ZeroDivisionError" in queue.fetch_job(job_id).latest_result().exc_string
    assert "1 failed" in CliRunner().invoke(rq, ["info", "--url", redis_url]).output

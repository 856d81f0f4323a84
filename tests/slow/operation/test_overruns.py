"""Bots and jobs that take too long."""

import time

import pytest

from worker import turns
from worker.jobs import run_jobs
from worker.turns import Turns


@pytest.mark.parametrize(("thought", "is_cut_off"), [(0, False), (30, True)])
def test_a_bots_clock_stops_for_redis_and_then_goes_on(
    rig, monkeypatch, caplog, thought, is_cut_off
):
    def bot(observation, rng):
        finished.append(bool(observation.history()))
        time.sleep(thought)
        return observation.view.legal[0]

    table_id, finished = rig.create(bots={"0": "basic", "1": "basic"}), []
    seat, commits = rig.view(table_id).to_act[0], rig.service.tables.commits
    monkeypatch.setattr(rig.service.tables, "commits", lambda *a: time.sleep(1.1) or commits(*a))
    monkeypatch.setattr(turns, "bot_for", lambda game, level: bot)
    monkeypatch.setattr(turns, "LONGEST_THOUGHT_SECONDS", 1)
    rig.service.make(Turns).play_as_bot(table_id, seat, 1)
    assert finished == [True]
    assert ("OverrunError" in caplog.text) == is_cut_off


def test_a_job_that_overruns_ends_its_process(rig, monkeypatch, caplog):
    monkeypatch.setattr("service.store.redis.queues.JOB_SECONDS", 1)
    monkeypatch.setattr("worker.turns.Turns.play_as_bot", lambda *_: time.sleep(30))
    rig.create(bots={"0": "basic", "1": "basic"})
    rig.follow()
    assert not run_jobs(rig.service, until_empty=True)
    assert "A job overran" in caplog.text

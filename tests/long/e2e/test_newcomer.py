"""The manual's page on disputes, run as it is written."""

from tests import ROOT
from tests.slow.e2e.test_newcomer import ADDRESS_IN_THE_README, blocks, run
from tests.support.servers import SCRIPTS, Server


def test_the_page_on_disputes_settles_each_complaint_as_written(tmp_path):
    session = "\n".join([f"cd {tmp_path}", *blocks(ROOT / "docs/auditor/disputes.md", "sh")])
    with Server(tmp_path / "data", {"TAPETE_ADMIN_TOKEN": "only-for-this-example"}) as server:
        session = session.replace(ADDRESS_IN_THE_README, server.url)
        done = run("sh", "-ec", session.replace(".venv/bin", str(SCRIPTS)))
    assert (done.returncode, done.stderr) == (0, "")
    said = ("calls envido", "rejected", "turn_passed", "upheld", "annulled", "played by the clock")
    assert [each for each in (*said, "The record holds.") if each not in done.stdout] == []

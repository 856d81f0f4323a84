"""The manual's league, against a real server."""

import re
import subprocess
import sys

from tests import ROOT
from tests.slow.e2e import test_players as slow
from tests.support.client import ok
from tests.support.servers import clean_env, wait_until

client = slow.client
store_settings = slow.store_settings


LEAGUE = ROOT / "docs/examples" / "league.py"


def test_the_manual_s_league_is_played_to_its_standings(site, client):
    env = clean_env(no_proxy="127.0.0.1")
    done = subprocess.run(
        [sys.executable, LEAGUE, site.url], env=env, capture_output=True, text=True, timeout=120
    )
    assert (done.returncode, done.stderr) == (0, "")
    standings = re.findall(r"^\d\. (.*): (\d) won, \d+-\d+$", done.stdout, re.MULTILINE)
    wins = [int(won) for _, won in standings]
    assert (len(wins), sum(wins), wins) == (8, 28, sorted(wins, reverse=True))

    def rated():
        board = ok(client.get("/v1/leaderboard?game=truco"))["players"]
        return {(each["name"], str(each["wins"])) for each in board}

    wait_until(lambda: rated() == set(standings))
    assert client.listing(game="truco") == ok(client.get("/v1/results"))["results"] == []

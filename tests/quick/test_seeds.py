"""The seeding that every other test's deals depend on."""

import os
from pathlib import Path

from tests.support.fake_redis import fake_redis
from tests.support.rig import Rig
from tests.support.seeds import reseed


def first_table(seed):
    for counter in Path(os.environ["SEED_FOLDER"]).iterdir():
        counter.unlink()
    reseed(seed)
    with fake_redis() as url:
        table_id, players = Rig(url).start()
        return table_id, [player.view().state.hand for player in players]


def test_a_seed_gives_the_same_table_and_cards_each_time():
    assert first_table("one") == first_table("one") != first_table("another")

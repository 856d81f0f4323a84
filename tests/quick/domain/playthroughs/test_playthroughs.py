import pytest

from tests.quick.domain.playthroughs.transcripts import (
    PLAYTHROUGHS,
    REGENERATE,
    path_of,
    transcript,
)


@pytest.mark.parametrize(("name", "rules"), PLAYTHROUGHS)
def test_a_game_plays_as_its_committed_playthrough_says(name, rules):
    committed = path_of(name, rules).read_text(encoding="utf-8")
    advice = f"If the change is meant, run `{REGENERATE}` and read the diff"
    assert transcript(name, rules).splitlines() == committed.splitlines(), advice

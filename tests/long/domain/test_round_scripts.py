import pytest

from domain.language import LANGUAGES, Translator
from domain.table.view import naming_translator
from tests.quick.domain.properties.samples import samples
from tests.quick.domain.referee.test_round_scripts import check_round, every_size


@pytest.mark.parametrize(("name", "seats"), every_size)
def test_every_round_of_whole_games_does_with_any_options_and_in_any_words(name, seats):
    for sample in samples(name, seats):
        table, events = sample.states[-1], [event for _, event, _ in sample.steps]
        for number in range(1, table.match.round_number + 1):
            for language in LANGUAGES:
                check_round(table, events, number, Translator(language))
                check_round(table, events, number, naming_translator(table, language))

from string import Formatter

import pytest

from domain.game import Illegal
from domain.games import GAMES
from domain.language import LANGUAGES, Refusal, Translator
from domain.match import Ending
from domain.table.refusals import Refused
from domain.table.view import naming_translator
from tests.quick.domain.properties.generators import conceivable_actions
from tests.quick.domain.properties.samples import all_samples, every_size_set

RULES = [Illegal, Ending, Refused]
RULES += [rules for game in GAMES.values() for rules in (game.refusals, game.reasons)]


def assert_sentences(english, spanish):
    assert english != spanish
    for sentence in (english, spanish):
        assert sentence[0].isupper(), sentence
        assert not any(litter in sentence for litter in ("{", "',", "None", "  ", "_")), sentence


def placeholders(text):
    return {(name, form.lower()) for _, name, form, _ in Formatter().parse(text) if name}


@every_size_set
def test_every_event_has_a_sentence_in_both_languages_however_much_of_it_is_seen(name, sizes):
    told = set()
    for sample in all_samples(name, sizes):
        for _, event, _ in sample.steps:
            # One of each shape will do: a kind of event, its reason, and which fields are empty.
            shape = (event.type, getattr(event, "reason", ""), *(not value for _, value in event))
            if shape in told:
                continue
            told.add(shape)
            plain = [Translator(language) for language in LANGUAGES]
            named = [naming_translator(sample.states[-1], language) for language in LANGUAGES]
            for fact in (event, event.seen_by(0), event.seen_by(None)):
                for pair in (plain, named):
                    assert_sentences(*(sample.game.tell(fact, translator) for translator in pair))
    assert len(told) > len(GAMES[name].events)


@every_size_set
def test_every_refusal_met_in_play_has_a_sentence_in_both_languages(name, sizes):
    refusals = {}
    for sample in all_samples(name, sizes):
        rng = sample.rng("refusals")
        for at in sample.positions(4, rng):
            table = sample.states[at]
            for seat in {table.to_act[0], 0}:
                for action in conceivable_actions(table, seat, rng, most=10):
                    if isinstance(outcome := sample.decide(table, seat, action), Refusal):
                        refusals[outcome.rule] = outcome
    assert any(isinstance(rule, GAMES[name].refusals) for rule in refusals)
    for refusal in refusals.values():
        assert_sentences(*(refusal.detail(Translator(language)) for language in LANGUAGES))


@pytest.mark.parametrize("rules", RULES, ids=lambda rules: f"{rules.__module__}.{rules.__name__}")
def test_even_the_rarest_rule_states_the_same_facts_in_both_languages(rules):
    # An enum makes two members with the same sentences into one, which would lose a code.
    assert len(rules.__members__) == len(rules)
    for rule in rules:
        english, spanish = placeholders(rule.phrase.en), placeholders(rule.phrase.es)
        assert rule.phrase.en != rule.phrase.es
        assert {name for name, _ in english} == {name for name, _ in spanish}, rule
        assert all(hasattr(Translator, f"_as_{form}") for _, form in english | spanish if form), (
            rule
        )

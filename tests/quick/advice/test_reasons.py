"""Every claim of a hint or a review is true of the position."""

from importlib import import_module

from domain.games import GAMES
from domain.language import LANGUAGES
from tests.quick.advice.test_judging import observed
from tests.quick.advice.truths.position import Position
from tests.quick.domain.properties.samples import samples
from tests.support.grids import grid
from worker.advice.adviser import explainer_for, preferred
from worker.advice.sentences import reason_sentence
from worker.bots.reasons import Common

FEW, MANY = 3, 60
TABLES = [(name, 2, FEW) for name in GAMES] + [
    (name, seats, MANY) for name in GAMES for seats in GAMES[name].seat_counts[:3]
]


def positions(name, seats, count):
    games = samples(name, seats)
    for number in range(count):
        sample = games[number % len(games)]
        rng = sample.rng(f"reasons {number}")
        for at in sample.positions(1, rng):
            steps = [*zip(sample.commits, sample.states, strict=True)][: at + 1]
            seat = rng.choice(sample.states[at].to_act)
            yield Position(sample.game, sample.states[at].match, seat, rng), observed(steps, seat)


@grid("name seats count", TABLES, lambda name, seats, count: count == FEW)
def test_every_claim_is_borne_out_by_the_rules(name, seats, count):
    truths, explainer = import_module(f"tests.quick.advice.truths.{name}"), explainer_for(name)
    checked = set()
    for at, observation in positions(name, seats, count):
        best, other = preferred(observation), at.rng.choice(at.legal)
        claims = [(best, claim) for claim in explainer.reason(observation, best)]
        assert claims
        if other != best and (fault := explainer.fault(observation, best, other)):
            claims.append((other, fault))
        for move, claim in claims:
            if claim.ground not in {*truths.OPINIONS, Common.WORTH_KEEPING}:
                assert truths.holds(at, move, claim), (claim, move, at.match)
                checked.add(claim.ground)
        sentence = reason_sentence(observation, best, other if other != best else None)
        for words in (getattr(sentence, language) for language in LANGUAGES):
            assert words[0].isupper()
            assert words.count(".") - words.count(".ª") == 1
            assert not any(slip in words for slip in ("_", "  ", " a el ", " de el ", "None"))
    assert len(checked) >= (1 if count == FEW else 4)

from domain.events import PointsScored, RoundEnded
from domain.games.truco.moves import Call
from domain.language import Translator
from domain.table.commands import Act
from domain.table.decide import decide
from domain.table.state import evolve
from service.queries.sheets import sheet_of
from tests.quick.domain.properties.samples import all_samples, every_size_set
from tests.support.tables import MemoryTable

WHOLE_DECKS = {"card_points": lambda _: 120, "cards": lambda options: options.deck}


@every_size_set
def test_a_sheet_accounts_for_every_point_and_every_card(name, sizes):
    for sample in all_samples(name, sizes):
        table, events = sample.states[-1], [event for _, event, _ in sample.steps]
        before = [0] * table.match.sides
        for ended in [event for event in events if isinstance(event, RoundEnded)][:3]:
            sheet = sheet_of(table, events, ended.round, Translator())
            by_side = zip(*[line.points for line in sheet.lines], strict=True)
            gained = [now - then for now, then in zip(ended.scores, before, strict=True)]
            assert [sum(points) for points in by_side] == sheet.points == gained, sample
            assert sheet.scores == ended.scores
            before = ended.scores
            for line in sheet.lines:
                if whole := WHOLE_DECKS.get(line.category):
                    assert sum(line.figures) == whole(table.match.options), sample


def test_a_truco_sheet_has_no_count_that_was_not_said():
    table = MemoryTable("truco", rules="traditional").dealt("7o 6o 4c", "3e 4e 12c")
    table.play("0 call envido", "1 accept", "0 call truco", "1 call retruco", "0 accept", "0 fold")
    sheet = sheet_of(table.state, table.events, 1, Translator("es", ("Ana", "Beto"), 2))
    assert [(line.label, line.figures, line.points) for line in sheet.lines] == [
        ("Envido", [33, None], [2, 0]),
        ("Bazas", [0, 0], [0, 3]),
    ]
    assert sheet.reasons[-1].endswith("la mano es para Beto: 3 puntos (retruco querido)")


def test_each_stake_in_truco_is_what_the_answer_then_pays():
    checked = set()
    for sample in all_samples("truco", (2, 4)):
        for at in sample.positions(40, sample.rng("stakes")):
            table = sample.states[at]
            seat, game = table.to_act[0], table.game
            stakes = game.view(table.match, seat).stakes
            for action in game.legal(table.match, seat):
                if action.type != "play":
                    stake = stakes.pop(name := getattr(action, "call", action.type))
                    after, paid = _settled(sample, table, seat, action)
                    if paid:
                        is_own = paid.side == table.match.side(seat)
                        assert paid.points == (stake.win if is_own else stake.lose), (sample, name)
                    elif name == "fold":
                        assert stake.lose == 0
                    else:
                        assert stake.win == stake.lose == after.match.round.stake
                    checked.add(name)
            assert not stakes
    assert checked >= {"accept", "decline", "fold", "retruco", "real_envido", "falta_envido"}


def _settled(sample, table, seat, action):
    """The table once the action, and a `quiero` to any call, are made; and what that paid."""
    actor = "bot" if table.seats[seat].bot else "seat"
    commit = decide(table, Act(seat, action), actor, table.last_at, sample.secret)
    table = evolve(table, commit)
    if isinstance(action, Call):
        return _settled(sample, table, table.to_act[0], table.game.parse_action("accept"))
    # A fold that leaves a partner playing may complete a trick, which is paid for itself.
    paid = [each for each in commit.events if isinstance(each, PointsScored)]
    paid *= all(each.type != "trick_decided" for each in commit.events)
    if not paid:
        return table, None
    bonus = sum(each.reason == "folded_before_play" for each in paid)
    # With house bets a count of 30 pays 1 more than was staked.
    points = paid[0].points + bonus - (paid[0].reason == "real_envido")
    return table, paid[0].model_copy(update={"points": points})

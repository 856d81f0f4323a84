import random
from collections import Counter
from itertools import count

import pytest

from domain.language import Refusal
from domain.tournament import commands, events, standings
from domain.tournament.decide import decide
from domain.tournament.draw import bracket
from domain.tournament.evolve import evolve
from domain.tournament.terms import TableTerms, TournamentTerms
from tests.support.grids import grid

TARGET = 15
TABLE = TableTerms(
    game="truco", seats=2, rules="house", options={}, turn_seconds=60,
    listed=True, private=False, rated=False, reference=None,
)  # fmt: skip


class World:
    """A tournament with its tables, which are opened as soon as they are called."""

    def __init__(self, format, size, seed=0, best_of=1, groups=None, advance=2):
        terms = TournamentTerms(
            club="c", name="Cup", format=format, table=TABLE, best_of=best_of, check_in_seconds=1,
            groups=groups, advance=advance, starts_at=None, entry_size=1, target=TARGET,
        )  # fmt: skip
        self.state = evolve(
            None, events.TournamentCreated(tournament="t", terms=terms, commitment="")
        )
        self.secret, self.ids = bytes([seed]), map(str, count())
        self.live, self.ended, self.revisions, self.disputed = {}, {}, Counter(), set()
        for number in range(size):
            self.do(commands.Enter("Entry", (f"player {number}",)))
        assert self.do(commands.Start())
        self.advance()

    def do(self, command):
        context = commands.Context(0, self.secret, set, lambda _: self.disputed, "boss", True)
        outcome = decide(self.state, command, context)
        for event in () if isinstance(outcome, Refusal) else outcome:
            self.check(event)
            self.state = evolve(self.state, event)
        return not isinstance(outcome, Refusal)

    def check(self, event):
        if isinstance(event, events.GameCalled):
            due = [player for game in self.live.values() for player in game.players]
            assert not {*due} & {*event.players}, "Somebody is due at two tables"
            self.live[next(self.ids)] = event
        if isinstance(event, events.MatchPaired):
            for source in self.state.match(event.match).sources:
                if isinstance(source, str):
                    assert not self.is_disputed(self.state.match(source))
        if isinstance(event, events.KnockoutSeeded) and not self.state.seeds:
            assert not any(map(self.is_disputed, self.state.matches()))

    def is_disputed(self, match):
        tables = {game.table for game in match.games if not game.is_given_up}
        return bool(tables & self.disputed) and match.outcome.decision != "organiser"

    def advance(self, *results):
        self.do(commands.Advance(results=results))
        opened = {(game.match, game.game): table for table, game in self.live.items()}
        self.do(commands.Advance(opened=opened))

    def result(self, table, ending="played_out", winners=(), scores=(0, 0), absent=()):
        game = self.ended[table] = self.ended.get(table) or self.live.pop(table)
        revision = self.revisions[table]
        self.revisions[table] += 1
        result = commands.TableResult(
            game.match, table, revision, ending, 10**6, winners, scores, frozenset(absent)
        )
        self.advance(result, result)

    def win(self, table, entry, scores=(TARGET, 0), ending="played_out"):
        side = (self.live.get(table) or self.ended[table]).sides.index(entry)
        self.result(table, ending, (side,), scores[::-1] if side else scores)

    def play_all(self, beats):
        """`beats` gives, for a winner and a loser, their scores."""
        while self.live:
            table, game = next(iter(self.live.items()))
            pair = game.sides if game.sides in beats else game.sides[::-1]
            self.win(table, pair[0], beats[pair])


def disturb(world, chance):
    """One of the things that happen between results."""
    state, roll = world.state, chance.random()
    entry, match = chance.choice(state.order), chance.choice(chance.choice(state.rounds))
    if roll < 0.1:
        world.do(commands.Remove(entry, chance.choice(["withdrawn", "disqualified"]), "Why"))
    elif roll < 0.2:
        (player,) = state.entries[entry].players
        world.do(commands.Replace(entry, player, f"substitute {next(world.ids)}", "Why"))
    elif roll < 0.4:
        world.do(commands.SetResult(match.id, chance.choice([None, *match.entries]), "Why"))
    elif roll < 0.6 and world.live:
        world.disputed.add(chance.choice([*world.live]))
    elif world.ended:
        winners = chance.choice([(), (0,), (1,)])
        table = chance.choice([*world.ended][-8:])
        world.result(table, "awarded" if winners else "annulled", winners, (3, 20))
    world.advance()


def end_a_game(world, chance):
    table, roll = chance.choice([*world.live]), chance.random()
    if roll < 0.1:
        world.result(table, "abandoned", absent=chance.choice([{0}, {1}, {0, 1}]))
    elif roll < 0.2:
        world.result(table, *chance.choice([("played_out", (0, 1)), ("abandoned", ())]))
    else:
        scores = TARGET + chance.randrange(3), chance.randrange(TARGET)
        world.win(table, chance.choice(world.live[table].sides), scores)


SIZES = {
    "knockout": range(2, 257),
    "groups": [*range(2, 41), 127, 256],
    "round_robin": range(2, 25),
}
CASES = [(format, size) for format, sizes in SIZES.items() for size in sizes]


@grid(
    "format size",
    CASES,
    lambda format, size: size in (2, 3, 5, 8) or (format, size) == ("groups", 13),
)
def test_every_tournament_ends_with_its_matches_and_nobody_is_due_twice(format, size):
    for seed in range(3 if size < 40 else 1):
        chance = random.Random(f"{format} {size} {seed}")
        terms = {"best_of": chance.choice([1, 3])}
        if format == "groups":
            groups = chance.randint(max(1, size // 12), size // 2)
            terms |= {
                "groups": groups,
                "advance": chance.randint(1 + (groups == 1), size // groups),
            }
        world = World(format, size, seed, **terms)
        for _ in range(100 * size**2):
            if chance.random() < 0.25:
                disturb(world, chance)
            elif world.live:
                end_a_game(world, chance)
            elif world.state.status == "finished":
                break
            else:
                assert world.state.held, "It waits for nothing"
                world.disputed.pop()
                world.advance()
        check_finished(world.state, size, terms)


def check_finished(state, size, terms):
    matches = list(state.matches())
    assert state.status == "finished"
    assert all(match.outcome for match in matches)
    assert sorted(standings.overall(state)) == sorted(state.entries)
    pairs = [frozenset(match.entries) for match in matches if match.group]
    wanted = {frozenset((a, b)) for group in state.groups for a in group for b in group if a != b}
    assert Counter(pairs) == Counter(wanted)
    assert sum(map(len, state.groups)) == (0 if state.terms.format == "knockout" else size)
    in_knockout = {"knockout": size, "round_robin": 1}.get(state.terms.format)
    assert len(matches) - len(pairs) == (in_knockout or terms["groups"] * terms["advance"]) - 1
    for match in state.knockout():
        assert match.entries == tuple(map(state.entry_from, match.sources))
    wins, scored = Counter(), Counter()
    for match in matches:
        wins[match.winner] += match.outcome.decision != "bye"
        scored.update(dict(zip(match.entries, match.outcome.points, strict=True)))
        assert max(match.outcome.points) <= TARGET * terms["best_of"]
    for entry, tally in state.tallies.items():
        assert (len(tally.beaten), tally.points_for) == (wins[entry], scored[entry])


@pytest.mark.parametrize(
    ("beats", "order"),
    [
        # Difference, in which 40 counts as 15.
        ({"12": (40, 14), "23": (15, 0), "31": (15, 10)}, "213"),
        # Points scored, between 1 and 2.
        ({"12": (9, 4), "23": (12, 5), "31": (8, 5)}, "213"),
        # The match between 4 and 1, and between 3 and 2, whatever the draw.
        (dict.fromkeys(["41", "12", "13", "43", "24", "32"], (15, 0)), "4132"),
        (dict.fromkeys(["14", "42", "43", "12", "31", "23"], (15, 0)), "1423"),
        (dict.fromkeys(["12", "23", "31"], (15, 0)), None),
    ],
)
def test_standings_go_by_wins_difference_points_their_match_and_the_draw(beats, order):
    world = World("round_robin", len(order or "123"))
    world.play_all({tuple(pair): scores for pair, scores in beats.items()})
    assert standings.overall(world.state) == list(order or world.state.order)


def test_a_correction_to_an_early_game_ends_a_match_or_reopens_it():
    world = World("knockout", 2, best_of=3)
    world.win("0", "1")
    world.win("1", "2")
    world.win("0", "2", ending="awarded")
    match = world.state.match("1-1")
    assert (match.winner, match.games[2].is_given_up) == ("2", True)
    world.result("1", "annulled")
    assert (world.state.status, [*world.live]) == ("playing", ["2"])
    world.result("2", "abandoned")
    world.win("3", "2")
    assert (world.state.status, standings.champion(world.state)) == ("finished", "2")


def test_a_finalist_who_is_disqualified_during_a_dispute_is_not_the_winner():
    world = World("knockout", 2)
    world.disputed.add("0")
    world.win("0", "1")
    assert world.do(commands.Remove("1", "disqualified", "It cheated"))
    world.disputed.clear()
    world.advance()
    assert (world.state.status, standings.champion(world.state)) == ("finished", "2")


def test_two_of_one_group_do_not_meet_in_the_first_round():
    for groups in range(2, 65):
        first = next(bracket(2 * groups, groups, 1))
        assert all(one % groups != other % groups for one, other in first)

"""A table of pica-pica at the start of its first round of duels."""

from dataclasses import replace

from domain.events import CardsDealt
from domain.table.state import Commit, evolve
from tests.support.tables import MemoryTable

HANDS = ("1e 7o 4c", "3b 10b 6c", "5o 6o 12e", "4b 5e 11c", "2c 2e 7b", "1b 7e 3c")


def duelling(*moves, hands=HANDS, scores=(10, 8), **options):
    """Seat 0 is the first duel's mano."""
    table = MemoryTable("truco", 6, "traditional", {"pica_pica": True, **options}).filled()
    game, match = table.state.game, replace(table.state.match, scores=scores, dealer=5)
    deal = CardsDealt(hands=tuple(tuple(hand.split()) for hand in hands))
    events = [*game.begin_round(match, 5, deal), game.first_duel(match)]
    table.commits.append(Commit(table.now, "table", events))
    table.state = evolve(replace(table.state, match=match), table.commits[-1])
    return table.play(*moves)

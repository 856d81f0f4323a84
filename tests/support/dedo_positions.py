"""Positions of Dedo Cagado in which seat 0 has reason to rearrange its hand."""

from tests.support.tables import MemoryTable


def after_a_draw_that_pairs_nothing(position=0):
    table = MemoryTable("dedo_cagado", 3).dealt("5o 6o", "1b 7c", "5c 6c 7o")
    return table.play(f"0 draw {position}")


def against_a_creature_of_habit(draws):
    """Seat 0 holds the ace last, and seat 1 has taken the first card at each of its draws."""
    table = MemoryTable("dedo_cagado").dealt("2o 3o 4o 5o 6o 7o 1b", "2c 3c 4c 5c 6c 7c", dealer=0)
    for number in range(2, 2 + 2 * draws):
        seat = 1 - number % 2
        table.play(f"{seat} draw 0", f"{seat} discard {number}o {number}c")
    return table

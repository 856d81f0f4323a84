"""Telling from a seat's view that no bot is about to move, so that the seat is not overtaken."""

from domain.cards import DECKS, number, without
from domain.games.dedo_cagado.options import LEFT_OUT


def bots_at_rest(view):
    due = [view["seats"][seat] for seat in view["to_act"]]
    is_a_bots_turn = due and all(seat["bot"] for seat in due)
    return not (is_a_bots_turn or (due and _bot_holds_a_pair(view)))


def _bot_holds_a_pair(view):
    """A Dedo Cagado bot discards out of turn. Its hand can be worked out only at a table of two."""
    if view["game"] != "dedo_cagado" or len(view["seats"]) != 2:
        return False
    state, rival = view["state"], view["seats"][1 - view["seat"]]
    elsewhere = [*LEFT_OUT[view["options"]["deck"]], *state["discarded"], *state["hand"]]
    numbers = [number(card) for card in without(DECKS[40], *elsewhere)]
    return bool(rival["bot"]) and len(set(numbers)) < len(numbers)

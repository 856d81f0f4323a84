"""The rules of a round, for many rounds at once. A flor is announced but taken as already paid."""

import numpy as np

from domain.games.truco.envido import HOUSE_REAL_ENVIDO_COUNT, MALAS
from domain.games.truco.options import TrucoOptions
from worker.bots.truco.deck import NO_CARD, RANK, Array, are_flores, best_first, envido_counts
from worker.bots.truco.rounds import FLOR, NOBODY, Move, Rounds


def begin(options: TrucoOptions, scores: Array, mano: Array, hands: Array) -> Rounds:
    ordered = best_first(hands, options.ranking)
    rounds = Rounds.dealt(options, scores, mano, ordered, envido_counts(hands))
    if options.flor:
        flores = are_flores(hands)
        rounds.at_least[flores] = rounds.at_most[flores] = FLOR
    return rounds


def to_act(rounds: Rounds) -> Array:
    """Of the seats that may answer a call the lowest does, as at a table of bots."""
    caller = np.where(rounds.envido_waits, rounds.envido_caller, rounds.truco_caller)
    may_answer = ((np.arange(rounds.seats) - caller[:, None]) % 2 == 1) & ~rounds.folded
    return np.where(rounds.envido_waits | rounds.truco_waits, may_answer.argmax(axis=1), rounds.due)


def legal(rounds: Rounds, seat: Array) -> Array:
    is_house = rounds.options.bets == "house"
    waits = rounds.envido_waits | rounds.truco_waits
    held = rounds.hands[rounds.rows, seat] != NO_CARD
    may = np.zeros((len(seat), len(Move)), bool)
    may[:, : Move.ENVIDO] = held & ~waits[:, None]
    may[:, Move.FOLD] = ~waits
    may[:, Move.ACCEPT] = may[:, Move.DECLINE] = waits
    may[:, Move.TRUCO] = (
        ~rounds.envido_waits
        & (rounds.stake + rounds.truco_waits < (2 if is_house else 4))
        & ((rounds.truco_caller == NOBODY) | (rounds.truco_caller % 2 != seat % 2))
    )
    opens = rounds.envido_caller == NOBODY
    if is_house:
        in_malas = rounds.scores[rounds.rows, seat % 2] < MALAS
        may[:, Move.ENVIDO] = opens & ~waits
        may[:, Move.FALTA_ENVIDO] = opens & ~waits & in_malas
        return may
    opens &= held[:, 2] & (rounds.stake == 1) & (rounds.at_least != FLOR).all(axis=1)
    envidos, reales, faltas = rounds.envidos.sum(axis=1).T
    raises = rounds.envido_waits & (faltas == 0)
    may[:, Move.ENVIDO] = opens | raises & (reales == 0) & (envidos == 1)
    may[:, Move.REAL_ENVIDO] = opens | raises & (reales == 0)
    may[:, Move.FALTA_ENVIDO] = opens | raises
    return may


def make(rounds: Rounds, seat: Array, move: Array) -> Array:
    """Make one move in each round, and say which rounds are over."""
    answers = (move == Move.ACCEPT) | (move == Move.DECLINE)
    answers_envido = answers & rounds.envido_waits
    winner = np.full(len(seat), NOBODY)
    for chosen, rule in (
        (move < Move.ENVIDO, _play),
        ((move >= Move.ENVIDO) & (move <= Move.FALTA_ENVIDO), _call_envido),
        (answers_envido, _answer_envido),
        ((move == Move.TRUCO) | answers & ~answers_envido, _bet_on_tricks),
    ):
        if len(rows := np.flatnonzero(chosen)):
            rule(rounds, rows, seat[rows], move[rows])
    gives_up = (move == Move.DECLINE) & ~answers_envido
    folds = np.flatnonzero(move == Move.FOLD)
    gives_up[folds] = _fold(rounds, folds, seat[folds])
    winner[gives_up] = 1 - seat[gives_up] % 2
    goes_on = np.flatnonzero(((move < Move.ENVIDO) | (move == Move.FOLD)) & ~gives_up)
    winner[goes_on] = _pass_turn(rounds, goes_on)
    won = np.flatnonzero(winner != NOBODY)
    rounds.scores[won, winner[won]] += rounds.stake[won]
    over: Array = (winner != NOBODY) | (np.maximum(*rounds.scores.T) >= rounds.options.target)
    return over


def _play(rounds: Rounds, rows: Array, seat: Array, place: Array) -> None:
    rounds.played[rows, seat, rounds.trick[rows]] = rounds.hands[rows, seat, place]
    remaining = np.array([[1, 2], [0, 2], [0, 1]])[place]
    rounds.hands[rows, seat, :2] = rounds.hands[rows[:, None], seat[:, None], remaining]
    rounds.hands[rows, seat, 2] = NO_CARD


def _fold(rounds: Rounds, rows: Array, seat: Array) -> Array:
    """Says where the whole side has now folded."""
    rounds.folded[rows, seat] = True
    now = rounds.only(rows)
    all_gone = np.asarray(now.folded[now.order_from(seat)][:, ::2].all(axis=1))
    if rounds.options.bets == "traditional":
        no_calls = (now.truco_caller == NOBODY) & (now.envido_caller == NOBODY)
        no_cards = ((now.played[..., 0] == NO_CARD) & (now.at_least != FLOR)).all(axis=1)
        rounds.scores[rows, 1 - seat % 2] += all_gone & no_calls & no_cards
    return all_gone


def _bet_on_tricks(rounds: Rounds, rows: Array, seat: Array, move: Array) -> None:
    calls = move == Move.TRUCO
    rounds.stake[rows] += rounds.truco_waits[rows] & (move != Move.DECLINE)
    rounds.truco_waits[rows] = calls
    rounds.truco_caller[rows[calls]] = seat[calls]
    rounds.trucos[rows, seat, rounds.trick[rows]] += calls


def _call_envido(rounds: Rounds, rows: Array, seat: Array, move: Array) -> None:
    rounds.forfeit[rows] = np.maximum(rounds.envido_pays(rounds.due % 2)[rows], 1)
    rounds.envidos[rows, seat, move - Move.ENVIDO] += 1
    rounds.envido_caller[rows] = seat
    rounds.envido_waits[rows] = True


def _answer_envido(rounds: Rounds, rows: Array, seat: Array, move: Array) -> None:
    rounds.envido_waits[rows] = False
    rounds.scores[rows, 1 - seat % 2] += rounds.forfeit[rows] * (move == Move.DECLINE)
    rows = rows[move == Move.ACCEPT]
    now = rounds.only(rows)
    best = _declare(now)
    side, count = best % 2, now.counts[now.rows, best]
    points = now.envido_pays(side)
    if rounds.options.bets == "house":
        is_real = (now.envidos[..., 0].any(axis=1)) & (count >= HOUSE_REAL_ENVIDO_COUNT)
        speaks = is_real & (now.at_least.max(axis=1) < HOUSE_REAL_ENVIDO_COUNT)
        now.at_least[speaks, best[speaks]] = now.at_most[speaks, best[speaks]] = count[speaks]
        points += is_real
    rounds.at_least[rows], rounds.at_most[rows] = now.at_least, now.at_most
    rounds.scores[rows, side] += points


def _declare(now: Rounds) -> Array:
    """Go round the table with the counts. Returns the seat that holds the best, spoken or not."""
    rows, seats = now.rows, np.arange(now.seats)
    claims = np.where(now.folded, -8, 8 * now.counts - (seats - now.mano[:, None]) % now.seats)
    leader = seat = _first_in(now, now.mano)
    silent = ~now.folded
    speaks = np.ones(len(rows), bool)
    while (silent & ((seats - leader[:, None]) % 2 == 1)).any() or speaks.any():
        leader = np.where(speaks & (claims[rows, seat] > claims[rows, leader]), seat, leader)
        said = rows[speaks], seat[speaks]
        silent[said] = False
        now.at_most[said] = now.counts[rows, leader][speaks]
        now.at_least[said] = now.at_most[said] * (seat == leader)[speaks]
        seat = (seat + 1) % now.seats
        speaks = silent[rows, seat] & ((seat - leader) % 2 == 1)
    best: Array = claims.argmax(axis=1)
    return best


def _first_in(now: Rounds, seat: Array) -> Array:
    """The first seat from this one that has not folded."""
    first: Array = (seat + now.folded[now.order_from(seat)].argmin(axis=1)) % now.seats
    return first


def _pass_turn(rounds: Rounds, rows: Array) -> Array:
    """To the next seat, or the next trick. Returns the side that has won the round, if one has."""
    now = rounds.only(rows)
    due = _first_in(now, now.due + 1)
    # The turn comes back to the seat that led once the trick is complete.
    ranks = RANK[now.options.ranking][now.on_table[now.order_from(due)]]
    complete = ranks[:, 0] > 0
    margin = ranks[:, ::2].max(axis=1) - ranks[:, 1::2].max(axis=1)
    leader = np.where(margin == 0, now.mano, due + ranks.argmax(axis=1))
    now.taken[now.rows, now.trick] = complete * np.sign(margin) * (1 - 2 * (due % 2))
    now.trick += complete
    rounds.due[rows] = np.where(complete, _first_in(now, leader), due)
    rounds.taken[rows], rounds.trick[rows] = now.taken, now.trick
    first, second, third = now.taken.T
    # Tricks count most, then the first trick, then the mano.
    lead = 4 * (first + second + third) + 2 * first + 1 - 2 * (now.mano % 2)
    is_decided = (now.trick == 3) | (now.trick == 2) & (first + second != 0)
    return np.where(is_decided, lead < 0, NOBODY)

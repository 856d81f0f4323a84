"""One game between bots, each asked to move when the server would ask it."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from random import Random

from domain.events import Event, Fact, RoundStarted
from domain.games import GAMES_BY_VERSION
from domain.language import Refusal, Translator
from domain.table import agenda
from domain.table.chain import GENESIS, hash_commit
from domain.table.commands import Act
from domain.table.decide import decide, open_table
from domain.table.events import TableCreated
from domain.table.state import Commit, Table, evolve
from domain.table.view import view
from worker.arena.own_bot import BotError, OwnBot, is_own_bot
from worker.bots.levels import bot_for
from worker.bots.observation import MOST_MOVES_A_TURN, Observation


@dataclass
class CpuTime:
    moves: int = 0
    seconds: float = 0
    longest: float = 0

    def add(self, other: "CpuTime") -> None:
        self.moves += other.moves
        self.seconds += other.seconds
        self.longest = max(self.longest, other.longest)


class BotGame:
    def __init__(self, charter: TableCreated, secret: bytes, bots_seed: str) -> None:
        self._secret = secret
        self._randoms = [Random(f"{bots_seed}/{seat}") for seat in range(charter.seats)]
        self._round: list[Event] = []
        game = GAMES_BY_VERSION[charter.game, charter.rules_version]
        self._own_bots = {
            seat: OwnBot(name, game, seat)
            for seat, name in enumerate(charter.bots)
            if name and is_own_bot(name)
        }
        self._head = GENESIS
        self.times = [CpuTime() for _ in range(charter.seats)]
        self.table = self._apply(None, open_table(charter, secret, 0))

    def play(self) -> Table:
        any_time = self.table.game.allows_any_time_actions(self.table.match.options)
        while not self.table.closing:
            for seat in agenda.bots_with_any_time_actions(self.table):
                if seat not in self.table.to_act:
                    self._run_bot(seat, any_time)
            if self.table.to_act:
                self._run_bot(self.table.to_act[0], any_time)
        return self.table

    def _run_bot(self, seat: int, any_time: bool) -> None:
        turn = self.table.turn
        for _ in range(MOST_MOVES_A_TURN):
            on_turn = self.table.turn == turn and agenda.bot_on_turn(self.table) == seat
            if self.table.closing or not (on_turn or any_time) or not self._move(seat, on_turn):
                return

    def _move(self, seat: int, on_turn: bool) -> bool:
        observation = Observation(view(self.table, seat), partial(self._history, seat), on_turn)
        try:
            commit = self._decide(seat, observation)
        except BotError as error:
            who, shown = self.table.seats[seat].bot, observation.view.model_dump_json()
            raise BotError(f"{who} {error}\nIts view was:\n{shown}") from None
        if commit:
            self.table = self._apply(self.table, commit)
        return commit is not None

    def _decide(self, seat: int, observation: Observation) -> Commit | None:
        table, on_turn = self.table, observation.on_turn
        began = time.process_time()
        if own_bot := self._own_bots.get(seat):
            action = agenda.pending_sign(table, seat) or own_bot.choose(
                observation.view, on_turn=on_turn
            )
        else:
            bot = bot_for(table.game.name, str(table.seats[seat].bot))
            action = bot(observation, self._randoms[seat])
        spent = time.process_time() - began
        self.times[seat].add(CpuTime(action is not None, spent, spent))
        if action is None:
            if on_turn:
                raise BotError("chose None on its turn")
            return None
        if not (on_turn or action.any_time):
            raise BotError(f"chose `{action.short()}` out of turn")
        commit = decide(table, Act(seat, action), "bot", 0, self._secret)
        if isinstance(commit, Refusal):
            why = commit.detail(Translator())
            raise BotError(f"chose `{action.short()}`, which is illegal: {why}")
        return commit

    def _history(self, seat: int) -> Sequence[Fact]:
        return [event.seen_by(seat) for event in self._round]

    def _apply(self, table: Table | None, commit: Commit) -> Table:
        for event in commit.events:
            if isinstance(event, RoundStarted):
                self._round = []
            self._round.append(event)
        if self._own_bots:
            hashed = hash_commit(commit, table.seq + 1 if table else 1, self._head, self._secret)
            self._head = hashed.hash
            for own_bot in self._own_bots.values():
                own_bot.follow(hashed)
        return evolve(table, commit)

from pathlib import Path
from random import Random

from domain.events import Move
from domain.games import GAMES
from domain.language import Translator
from domain.table.chain import GENESIS, hash_commit
from domain.table.commands import Act
from tests.support.tables import MemoryTable

REGENERATE = ".venv/bin/python -m tests.quick.domain.playthroughs"
SEED = 5
PLAYTHROUGHS = [(name, rules) for name in GAMES for rules in ("house", "traditional")]

# Where a preset's own target would take thousands of lines to reach.
SHORTER = {
    ("brisca", "house"): {"target": 3},
    ("brisca", "traditional"): {"target": 2},
    ("escoba", "traditional"): {"target": 7},
}


def path_of(name, rules):
    return Path(__file__).with_name(f"{name}.{rules}.txt")


def transcript(name, rules):
    counts = GAMES[name].seat_counts
    seats = 4 if rules == "traditional" and 4 in counts else counts[0]
    table = MemoryTable(name, seats, rules, SHORTER.get((name, rules))).filled()
    options = ", ".join(f"{key}={value}" for key, value in table.state.match.options)
    lines = [
        f"# {GAMES[name].title}, {rules} rules: {options}",
        "# Each move is its seat and short form, then the hand from which it was made.",
        f"# To regenerate: {REGENERATE}",
        "",
        *_sentences(table, table.events),
    ]
    rng = Random(SEED)
    while not table.state.closing:
        seat, level = table.mover, "random" if rng.random() < 0.15 else "basic"
        hand = " ".join(table.view(seat).state.hand)
        events = table.do(Act(seat, table.choice(seat, level, rng))).events
        assert isinstance(events[0], Move)
        lines += [f"{seat} {events[0].action().short():<28} [{hand}]", *_sentences(table, events)]
    lines += ["", f"# The last hash, which changes if any stored byte does: {_head(table)}"]
    return "\n".join(lines) + "\n"


def _sentences(table, events):
    return [f"    {table.state.game.tell(event, Translator())}" for event in events]


def _head(table):
    seq, head = 0, GENESIS
    for commit in table.commits:
        hashed = hash_commit(commit, seq + 1, head, table.secret)
        seq, head = hashed.seq, hashed.hash
    return head

"""What a table is filed under in the list, in Redis and in the database alike."""

from domain.table.view import Summary
from domain.times import moment
from service.digests import digest
from service.names import caseless, words_in

EVERY_TABLE = "all"
# A name is filed under this many letters of each word. A shorter search sifts every table.
LETTERS = 3


def position_of(summary: Summary) -> str:
    return f"{moment(summary.created_at):014d}-{summary.id}"


def facets_of(summary: Summary, *, is_listed: bool) -> list[str]:
    found = {EVERY_TABLE, f"game={summary.game}", f"status={summary.status}"}
    for seat in summary.seats:
        if seat.name:
            found |= {of_whole_name(seat.name), *filter(None, map(of_word, words_in(seat.name)))}
    if summary.reference is not None:
        found.add(of_reference(summary.reference))
    return sorted(found if is_listed else map(unlisted, found))


def unlisted(facet: str) -> str:
    return f"unlisted:{facet}"


def of_whole_name(name: str) -> str:
    return _hashed("player", caseless(name))


def of_word(word: str) -> str | None:
    return _hashed("word", word[:LETTERS]) if len(word) >= LETTERS else None


def of_search(typed: str) -> str | None:
    return of_word(max(words_in(typed), key=len))


def of_reference(reference: str) -> str:
    return _hashed("reference", reference)


def _hashed(kind: str, text: str) -> str:
    return f"{kind}={digest(kind, text)[:16]}"

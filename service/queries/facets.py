"""What a table is filed under in the list, in Redis and in the database alike."""

from domain.table.view import Summary
from domain.times import moment
from service.digests import digest
from service.names import caseless, words_in

EVERY_TABLE = "all"
OPEN = "open"
# A name is filed under this many letters of each word. A shorter search sifts every table.
LETTERS = 3


def position_of(summary: Summary) -> str:
    return f"{moment(summary.created_at):014d}-{summary.id}"


def facets_of(summary: Summary, *, is_listed: bool) -> list[str]:
    found = {EVERY_TABLE, f"game={summary.game}", f"status={summary.status}"}
    own = set()
    for seat in summary.seats:
        if seat.player:
            found.add(of_player(seat.player))
        elif seat.name:
            found |= of_name(seat.name)
        if seat.player:
            own.add(own_tables(seat.player, "ended" if summary.ended_at else "live"))
        elif seat.reserved and not summary.ended_at:
            # A match is filed with the games, where no number of invitations can bury it.
            own.add(own_tables(seat.reserved, "live" if summary.tournament else "invited"))
    if summary.reference is not None:
        found.add(of_reference(summary.reference))
    if is_open(summary):
        found.add(OPEN)
    if summary.club:
        found.add(of_club(summary.club))
        found.update([of_tournament(summary.tournament)] if summary.tournament else [])
        own.update([open_in_club(summary.club)] if is_open(summary, summary.club) else [])
    return sorted({*(found if is_listed else map(unlisted, found)), *own})


def is_open(summary: Summary, club: str | None = None) -> bool:
    """Whether somebody is waiting there, and a stranger could sit, or any member of `club`."""
    has_room = any(seat.name is None and not seat.kept for seat in summary.seats)
    has_person = any(seat.name and not seat.bot for seat in summary.seats)
    is_offered = summary.club == club and (bool(club) or not summary.private)
    return summary.status == "waiting" and has_room and has_person and is_offered


def own_tables(player: str, part: str) -> str:
    """`part` is `live` or `ended` where the player sits or has a match, or else `invited`."""
    return f"{part}={player}"


def of_player(player: str) -> str:
    return _hashed("player_id", player)


def of_club(club: str) -> str:
    return _hashed("club", club)


def open_in_club(club: str) -> str:
    return _hashed("open_in_club", club)


def of_tournament(tournament: str) -> str:
    return _hashed("tournament", tournament)


def of_name(name: str) -> set[str]:
    return {of_whole_name(name), *filter(None, map(of_word, words_in(name)))}


def unlisted(facet: str) -> str:
    return f"unlisted:{facet}"


def with_unlisted(*facets: str) -> list[str]:
    return [*facets, *map(unlisted, facets)]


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

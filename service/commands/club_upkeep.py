"""Keeping clubs and tournaments in step with players who are erased or banned."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from service import logs
from service.commands.clubs import ClubDesk
from service.errors import CorruptStreamError
from service.store.clubs import Clubs
from service.store.database_streams import DatabaseStreams


@dataclass
class ClubUpkeep:
    """Each step is safe to repeat, and a damaged history holds up no other."""

    clubs: Clubs
    club_desk: ClubDesk

    @property
    def repositories(self) -> dict[str, DatabaseStreams[Any]]:
        return {each.kind.name: each for each in (self.clubs,)}

    def follow_player(self, player: str) -> None:
        for damage in _damage_in(self.clubs.of_member(player), self.club_desk.settle):
            logs.warning("A history is damaged", error=str(damage))

    def settle(self, kind: str, id: str) -> None:
        """Apply the erasures and bans that a restored or imported history has missed."""
        self.club_desk.settle(id)

    def rebuild(self) -> Iterator[CorruptStreamError]:
        for kind, repository in self.repositories.items():
            repository.prune()
            yield from _damage_in(repository.ids(), partial(self._remake, kind))

    def _remake(self, kind: str, id: str) -> None:
        self.repositories[kind].refile(id)
        self.settle(kind, id)


def _damage_in(ids: Iterable[str], step: Callable[[str], object]) -> Iterator[CorruptStreamError]:
    for id in ids:
        try:
            step(id)
        except CorruptStreamError as damage:
            yield damage

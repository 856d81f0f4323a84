"""Keeping clubs and tournaments in step with players who are erased or banned."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from service import logs
from service.commands.clubs import ClubDesk
from service.commands.tournament_runner import TournamentRunner
from service.errors import CorruptStreamError
from service.players.profiles import Profiles
from service.store.clubs import Clubs
from service.store.database_streams import DatabaseStreams
from service.store.profile import Profile
from service.store.tournaments import Tournaments


@dataclass
class ClubUpkeep:
    """Each step is safe to repeat, and a damaged history holds up no other."""

    clubs: Clubs
    tournaments: Tournaments
    profiles: Profiles
    club_desk: ClubDesk
    tournament_runner: TournamentRunner

    @property
    def repositories(self) -> dict[str, DatabaseStreams[Any]]:
        return {self.clubs.kind.name: self.clubs, self.tournaments.kind.name: self.tournaments}

    def follow_player(self, player: Profile) -> None:
        for damage in _damage_in(self.clubs.of_member(player.id), self.club_desk.settle):
            logs.warning("A history is damaged", error=str(damage))
        if player.name is None:
            self.tournament_runner.forget_player(player.id)

    def settle(self, kind: str, id: str) -> None:
        """Apply the erasures and bans that a restored or imported history has missed."""
        if kind == self.clubs.kind.name:
            self.club_desk.settle(id)
        elif stored := self.tournaments.load(id):
            entries = stored.tournament.entries.values()
            profiles = self.profiles.of(player for each in entries for player in each.everyone)
            erased = {each.id for each in profiles.values() if each.name is None}
            for player in sorted(erased - stored.tournament.erased):
                self.tournament_runner.forget(id, player)
            self.tournaments.scrub(id)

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

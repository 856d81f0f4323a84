"""The rules of a club: it keeps an organiser, a ban holds, and its history stays short."""

from collections.abc import Set as AbstractSet

from domain.club import commands, events
from domain.club.state import Club
from domain.language import Refusal, Rule
from domain.times import Stamp

MOST_MEMBERS = 2000
MOST_JOINS_AN_INVITATION = 10
MOST_CHANGES = 20_000


class ClubRefused(Rule):
    NO_SUCH_MEMBER = (
        "This player is not a member of the club. Send them its invitation",
        "Este jugador no es socio del club. Envíale la invitación",
    )
    BANNED_FROM_CLUB = "You are banned from this club", "Tienes vetada la entrada a este club"
    LAST_ORGANISER = (
        "A club needs an organiser. Make another member one first",
        "Un club necesita un organizador. Nombra antes a otro socio",
    )
    CLUB_FULL = (
        "This club has the {limit} members that it may. Ask an organiser to make room",
        "Este club ya tiene los {limit} socios que admite. Pide sitio a un organizador",
    )
    JOINED_TOO_OFTEN = (
        "You have joined this club {limit} times. Ask an organiser for a new invitation",
        "Ya has entrado {limit} veces en este club. Pide una invitación nueva a un organizador",
    )
    TOO_MANY_CLUB_CHANGES = (
        "This club has had the {limit} changes that it may. Found another",
        "Este club ya ha tenido los {limit} cambios que admite. Funda otro",
    )


def decide(
    club: Club, command: commands.Command, by: str | None, at: Stamp, shut_out: AbstractSet[str]
) -> events.Event | Refusal | None:
    """`shut_out` are those whom the server has erased or banned. None if there is nothing to do."""
    match command:
        case commands.ChangeClub():
            name = command.name or club.name
            public = club.public if command.public is None else command.public
            if (name, public) == (club.name, club.public):
                return None
            return _judge_length(club) or events.ClubChanged(at=at, by=by, name=name, public=public)
        case commands.ReplaceInvitation(invitation):
            replaced = events.InvitationReplaced(at=at, by=by, invitation=invitation)
            return _judge_length(club) or replaced
        case commands.Join(player) if not club.has_member(player):
            return _judge_join(club, player) or events.MemberJoined(at=at, by=by, player=player)
        case commands.Remove(player) if player in club.roles:
            # The last member may go, and the club ends with it.
            refusal = None if club.members == [player] else _judge_loss(club, player, shut_out)
            return refusal or events.MemberLeft(at=at, by=by, player=player)
        case commands.SetRole(player, role) if club.role_of(player) != role:
            refusal = _judge_role(club, command) or _judge_loss(club, player, shut_out)
            return refusal or events.RoleSet(at=at, by=by, player=player, role=role)
        case commands.Settle(erased):
            return _settling(club, erased, shut_out, at)
    return None


def _judge_length(club: Club) -> Refusal | None:
    is_long = club.changes >= MOST_CHANGES
    return ClubRefused.TOO_MANY_CLUB_CHANGES(limit=MOST_CHANGES) if is_long else None


def _judge_room(club: Club) -> Refusal | None:
    return ClubRefused.CLUB_FULL(limit=MOST_MEMBERS) if len(club.members) >= MOST_MEMBERS else None


def _judge_join(club: Club, player: str) -> Refusal | None:
    if club.role_of(player) == "banned":
        return ClubRefused.BANNED_FROM_CLUB()
    if club.joins.get(player, 0) >= MOST_JOINS_AN_INVITATION:
        return ClubRefused.JOINED_TOO_OFTEN(limit=MOST_JOINS_AN_INVITATION)
    return _judge_room(club)


def _judge_role(club: Club, command: commands.SetRole) -> Refusal | None:
    """However long the history is, a member can be banned."""
    is_member = club.has_member(command.player)
    if command.role == "banned":
        return None if is_member else _judge_length(club)
    if command.player not in club.willing:
        return ClubRefused.NO_SUCH_MEMBER()
    return _judge_length(club) or (None if is_member else _judge_room(club))


def _judge_loss(club: Club, player: str, shut_out: AbstractSet[str]) -> Refusal | None:
    is_last = set(club.with_role("organiser")) - shut_out == {player}
    return ClubRefused.LAST_ORGANISER() if is_last else None


def _settling(
    club: Club, erased: AbstractSet[str], shut_out: AbstractSet[str], at: Stamp
) -> events.Event | None:
    """The heir comes first, so that no step leaves members without an organiser."""
    if shut_out >= set(club.with_role("organiser")):
        in_line = [*club.with_role("arbiter"), *club.with_role("member")]
        if heir := next((each for each in in_line if each not in shut_out), None):
            return events.RoleSet(at=at, player=heir, role="organiser")
    gone = next((each for each in club.members if each in erased), None)
    return events.MemberLeft(at=at, player=gone) if gone else None

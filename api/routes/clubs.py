"""Clubs: their invitation, members and roles."""

from functools import partial

from flask import Blueprint

from api.context import get_service
from api.endpoint import Endpoint
from service.commands import clubs
from service.players.callers import Caller
from service.queries import clubs as queries

blueprint = Blueprint("Clubs", __name__)
for_reader = partial(Endpoint, token="reader", refuses=(403, 501, 503))
for_change = partial(Endpoint, token="player", refuses=(403, 409, 422, 501, 503), rate="tables")


@blueprint.post("/v1/clubs")
@for_change(status=201)
def found_club(caller: Caller, body: clubs.NewClub) -> queries.ClubView:
    """Found a club, as its organiser. Others join with its `invitation`."""
    return get_service().club_desk.found(caller, body)


@blueprint.get("/v1/me/clubs")
@Endpoint(token="player", refuses=(403, 501, 503))
def list_own_clubs(caller: Caller) -> queries.OwnClubs:
    """The clubs that you belong to."""
    return get_service().club_reader.own(caller)


@blueprint.get("/v1/clubs/<id>")
@for_reader()
def get_club(caller: Caller, id: str) -> queries.ClubView:
    """A club, with its members and tournaments. Unless it is public, only members find it."""
    return get_service().club_reader.get(caller, id)


@blueprint.patch("/v1/clubs/<id>")
@for_change()
def change_club(caller: Caller, id: str, body: clubs.ClubChange) -> queries.ClubView:
    """For an organiser: rename the club, or change whether it is public."""
    return get_service().club_desk.change(caller, id, body)


@blueprint.post("/v1/clubs/<id>/invitation")
@for_change(status=201)
def replace_club_invitation(caller: Caller, id: str) -> queries.ClubInvitation:
    """For an organiser: a new invitation. The old one stops working, and members stay."""
    return get_service().club_desk.replace_invitation(caller, id)


@blueprint.post("/v1/clubs/<id>/preview")
@for_reader()
def preview_club(caller: Caller, id: str, body: queries.ClubInvitation) -> queries.ClubSummary:
    """See what an invitation is to, before joining. It changes nothing, and needs no token."""
    return get_service().club_reader.preview(caller, id, body)


@blueprint.post("/v1/clubs/<id>/members")
@for_change()
def join_club(caller: Caller, id: str, body: queries.ClubInvitation) -> queries.ClubView:
    """Join a club with its invitation. If you are a member already, nothing changes."""
    return get_service().club_desk.join(caller, id, body)


@blueprint.put("/v1/clubs/<id>/members/<player>")
@for_change()
def set_club_role(caller: Caller, id: str, player: str, body: clubs.NewRole) -> queries.Member:
    """For an organiser: give a member a role, or ban any player. A club keeps one organiser."""
    return get_service().club_desk.set_role(caller, id, player, body)


@blueprint.delete("/v1/clubs/<id>/members/<player>")
@for_change(status=204)
def remove_club_member(caller: Caller, id: str, player: str) -> None:
    """Leave a club, by your own id. An organiser may remove anyone, which also ends a ban.

    Whoever is removed can join again with the invitation. A club ends when its last member leaves.
    """
    get_service().club_desk.remove(caller, id, player)

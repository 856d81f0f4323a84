"""Tournaments: their entries, matches and standings."""

from flask import Blueprint

from api.context import get_service
from api.routes.clubs import for_change, for_reader
from service.commands import tournament_requests as requests
from service.players.callers import Caller
from service.queries.tournament_matches import MatchView
from service.queries.tournament_views import EntryView, TournamentHistory, TournamentView
from service.queries.tournaments import TournamentHistoryQuery, TournamentQuery

blueprint = Blueprint("Tournaments", __name__)


@blueprint.post("/v1/tournaments")
@for_change(status=201, answers=TournamentView, refuses=(403, 404, 409, 501, 503))
def create_tournament(caller: Caller, body: requests.NewTournament) -> bytes:
    """For an organiser: open a tournament for entries, and commit to its draw."""
    return get_service().tournament_desk.create(caller, body)


@blueprint.get("/v1/tournaments/<id>")
@for_reader(answers=TournamentView, refuses=(403, 429, 501, 503))
def get_tournament(caller: Caller, id: str, query: TournamentQuery) -> bytes:
    """A tournament, with its entries, matches and standings.

    To follow it, send its `version` as `after`, with `wait`. A large round robin has thousands of
    matches, so ask only for those that you show.
    """
    return get_service().tournament_reader.get(caller, id, query)


@blueprint.get("/v1/tournaments/<id>/events")
@for_reader(refuses=(403, 429, 501, 503))
def list_tournament_events(
    caller: Caller, id: str, query: TournamentHistoryQuery
) -> TournamentHistory:
    """Its history: every entry, the draw, and each result and decision, and by whom."""
    return get_service().tournament_reader.history(caller, id, query)


@blueprint.post("/v1/tournaments/<id>/entries")
@for_change(status=201)
def enter_tournament(caller: Caller, id: str, body: requests.NewEntry) -> EntryView:
    """Make an entry, as an organiser, or as one of its players, when the others must confirm it."""
    return get_service().tournament_desk.enter(caller, id, body)


@blueprint.post("/v1/tournaments/<id>/entries/<entry>/confirm")
@for_change()
def confirm_entry(caller: Caller, id: str, entry: str) -> EntryView:
    """Agree to play in an entry that names you. An organiser confirms for all its players."""
    return get_service().tournament_desk.confirm(caller, id, entry)


@blueprint.post("/v1/tournaments/<id>/entries/<entry>/decline")
@for_change()
def decline_entry(caller: Caller, id: str, entry: str) -> EntryView:
    """Refuse an entry that names you, before the draw. Its players may enter again."""
    return get_service().tournament_desk.decline(caller, id, entry)


@blueprint.post("/v1/tournaments/<id>/entries/<entry>/withdraw")
@for_change(may_omit_body=True)
def withdraw_entry(caller: Caller, id: str, entry: str, body: requests.Withdrawal) -> EntryView:
    """For its players or an organiser: it loses each undecided match by walkover."""
    return get_service().tournament_desk.withdraw(caller, id, entry, body)


@blueprint.post("/v1/tournaments/<id>/entries/<entry>/disqualify")
@for_change()
def disqualify_entry(caller: Caller, id: str, entry: str, body: requests.Explanation) -> EntryView:
    """For an organiser: as a withdrawal, and it is placed last."""
    return get_service().tournament_desk.disqualify(caller, id, entry, body)


@blueprint.post("/v1/tournaments/<id>/entries/<entry>/replace")
@for_change()
def replace_player(caller: Caller, id: str, entry: str, body: requests.Replacement) -> EntryView:
    """For an organiser: replace a player between games. A table that waits is opened anew."""
    return get_service().tournament_desk.replace(caller, id, entry, body)


@blueprint.post("/v1/tournaments/<id>/start")
@for_change(answers=TournamentView)
def start_tournament(caller: Caller, id: str) -> bytes:
    """For an organiser: draw the confirmed entries, and open the first tables."""
    return get_service().tournament_desk.start(caller, id)


@blueprint.post("/v1/tournaments/<id>/cancel")
@for_change(answers=TournamentView)
def cancel_tournament(caller: Caller, id: str, body: requests.Explanation) -> bytes:
    """For an organiser: end it for good, with no winner, and close its tables."""
    return get_service().tournament_desk.cancel(caller, id, body)


@blueprint.get("/v1/tournaments/<id>/matches/<match>")
@for_reader()
def get_match(caller: Caller, id: str, match: str) -> MatchView:
    """One match, with its games."""
    return get_service().tournament_reader.match(caller, id, match)


@blueprint.put("/v1/tournaments/<id>/matches/<match>/result")
@for_change()
def set_match_result(caller: Caller, id: str, match: str, body: requests.MatchResult) -> MatchView:
    """For an organiser: decide a match, and close its table if one is open.

    If the knockout `has_gone_on` from it, the later matches that this gives other entries are
    played again.
    """
    return get_service().tournament_desk.set_result(caller, id, match, body)

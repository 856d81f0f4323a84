"""Players, their devices' tokens, recovery codes, blocks and ratings."""

from functools import partial

from flask import Blueprint

from api.context import get_service
from api.endpoint import Endpoint
from service.commands import moderation, players, recovery
from service.players.callers import Caller
from service.queries import players as queries
from service.queries import statistics

blueprint = Blueprint("Players", __name__)
for_player = partial(Endpoint, token="player", refuses=(403, 501, 503))


@blueprint.post("/v1/players")
@Endpoint(status=201, refuses=(409, 501), rate="players")
def create_player(caller: Caller, body: players.PlayerName) -> players.NewPlayer:
    """Become a player. There is no password: a player is whoever holds one of its tokens."""
    return get_service().accounts.create(caller, body)


@blueprint.post("/v1/recoveries")
@Endpoint(status=201, refuses=(401, 403, 409, 501), rate="players")
def recover_player(caller: Caller, body: recovery.Recovery) -> players.NewPlayer:
    """Get in with a recovery code. It ends that code and every other token.

    Send an `Idempotency-Key`, since only a repeat can get the new code again if the answer is lost.
    """
    return get_service().recoveries.recover(caller, body)


@blueprint.get("/v1/players/<id>")
@Endpoint(refuses=(501,))
def get_player(id: str) -> queries.Player:
    """A player's name and ratings."""
    return get_service().players.get(id)


@blueprint.get("/v1/players/<id>/statistics")
@Endpoint(token="any", refuses=(501, 503))
def get_statistics(
    caller: Caller, id: str, query: statistics.StatisticsQuery
) -> statistics.Statistics:
    """A player's games, wins, time taken and luck with the cards, at tables that have ended.

    Anyone gets the listed tables. The player, the rival in `against` and the operator get all.
    """
    return get_service().statistics.get(caller, id, query)


@blueprint.get("/v1/leaderboard")
@Endpoint(token="any", refuses=(501,))
def get_leaderboard(caller: Caller, query: queries.LeaderboardQuery) -> queries.Leaderboard:
    """The players who have played a game rated, best first."""
    return get_service().players.leaderboard(caller, query)


@blueprint.get("/v1/me")
@for_player()
def get_me(caller: Caller) -> queries.Player:
    """The player whose token this is."""
    return get_service().players.me(caller)


@blueprint.patch("/v1/me")
@for_player(rate="players")
def rename_me(caller: Caller, body: players.PlayerName) -> queries.Player:
    """Change your name, in past games too."""
    return get_service().players.describe(get_service().accounts.rename(caller, body))


@blueprint.delete("/v1/me")
@for_player(status=204)
def erase_me(caller: Caller) -> None:
    """Erase your name, chat, blocks, tokens and recovery code, for good.

    You leave your live tables and your clubs, and decline the seats that are kept for you. Your
    entries in tournaments lose their names. Your games stay, under your id and with no name. So do
    the text of your disputes, any name that you used as a guest, and the copies that have been
    given out or backed up.
    """
    get_service().accounts.erase(caller)


@blueprint.post("/v1/me/tokens")
@for_player(status=201, refuses=(403, 409, 501), rate="players")
def add_token(caller: Caller) -> players.NewToken:
    """A token for another device."""
    return get_service().accounts.add_token(caller)


@blueprint.get("/v1/me/tokens")
@for_player()
def list_tokens(caller: Caller) -> players.Tokens:
    """Your devices' tokens, by id."""
    return get_service().accounts.list_tokens(caller)


@blueprint.delete("/v1/me/tokens/<id>")
@for_player(status=204)
def revoke_token(caller: Caller, id: str) -> None:
    """End a device's token, and every seat's token that it obtained."""
    get_service().accounts.revoke_token(caller, id)


@blueprint.get("/v1/me/recovery-code")
@for_player()
def get_recovery_code_status(caller: Caller) -> recovery.RecoveryCodeStatus:
    """Whether you have a recovery code. The code itself is not stored."""
    return get_service().recoveries.status(caller)


@blueprint.post("/v1/me/recovery-code")
@for_player(status=201, refuses=(403, 409, 501), rate="players")
def add_recovery_code(caller: Caller) -> recovery.NewRecoveryCode:
    """A recovery code, if you have none.

    It also replaces a code that is `by_operator`, unless your token is too.
    """
    return get_service().recoveries.add_code(caller)


@blueprint.get("/v1/me/blocks")
@for_player()
def list_blocks(caller: Caller) -> moderation.Blocks:
    """The players that you have blocked. Nobody else can read this."""
    return get_service().moderation.list_blocks(caller)


@blueprint.put("/v1/me/blocks/<player>")
@for_player(status=204, refuses=(403, 409, 422, 501, 503), rate="players")
def block_player(caller: Caller, player: str) -> None:
    """Block a player, who is then not matched with you, keeps you no seat, and is not heard."""
    get_service().moderation.block(caller, player)


@blueprint.delete("/v1/me/blocks/<player>")
@for_player(status=204, rate="players")
def unblock_player(caller: Caller, player: str) -> None:
    """End a block, if there is one."""
    get_service().moderation.unblock(caller, player)

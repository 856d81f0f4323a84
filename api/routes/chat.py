"""What is said at a table."""

from flask import Blueprint

from api.context import get_service
from api.endpoint import Endpoint
from service.commands.chat import NewMessage
from service.players.callers import Caller
from service.queries.chat import ChatQuery
from service.queries.chat_messages import ChatMessage, ChatPage

blueprint = Blueprint("Chat", __name__)


@blueprint.post("/v1/tables/<id>/chat")
@Endpoint(status=201, token="required", refuses=(403, 409), rate="actions")
def send_message(caller: Caller, id: str, body: NewMessage) -> ChatMessage:
    """Say something to every seat, before, during or after the game. It does not move `seq`.

    A seat may send 10 messages in 30 seconds, 300 before the deal, and 300 after it.
    """
    return get_service().chat.say(caller, id, body)


@blueprint.get("/v1/tables/<id>/chat")
@Endpoint(token="required", refuses=(403,))
def list_messages(caller: Caller, id: str, query: ChatQuery) -> ChatPage:
    """The chat, oldest first, for a seat or whoever can rule there.

    It leaves out erased players and those whom you block. The stream's `chat` events start from
    now, so read this once it has opened.
    """
    return get_service().chat_reader.page(caller, id, query)

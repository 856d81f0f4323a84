"""Knowing the operator by the admin token, and limiting guesses at it."""

import hmac
from dataclasses import dataclass

from service.errors import (
    Forbidden,
    NotFound,
    RefusedError,
    TableDeletedError,
    Unauthenticated,
)
from service.ops.limits import Limits
from service.players.callers import Caller, token_digest
from service.players.tokens import (
    has_issued_form,
)
from service.settings import Settings


@dataclass
class OperatorToken:
    settings: Settings
    limits: Limits

    @property
    def is_set(self) -> bool:
        return bool(self._token())

    def is_calling(self, caller: Caller) -> bool:
        is_right, token = self._matches(caller), self._token()
        # `limit_guesses` passes seats' tokens, and an operator may have chosen one of that form.
        if has_issued_form(token) and len(caller.token or "") == len(token):
            self.limits.charge_for_guess(caller.address, is_right=is_right)
        return is_right

    def require(self, caller: Caller) -> None:
        if not self.is_set:
            raise RefusedError(Forbidden.NO_OPERATOR())
        if not self.is_calling(caller):
            raise RefusedError(Unauthenticated.NOT_THE_OPERATOR())

    def limit_guesses(self, caller: Caller) -> None:
        """Call this before any table is read, so that the count tells nothing of a private one."""
        if caller.token and self.is_set and not has_issued_form(caller.token):
            self.limits.charge_for_guess(caller.address, is_right=self._matches(caller))

    def conceal(self, deleted: TableDeletedError, caller: Caller) -> RefusedError:
        """Only the operator is told that a private table was deleted, and so that it existed."""
        if deleted.was_private and not self.is_calling(caller):
            return RefusedError(NotFound.NO_SUCH_TABLE(id=deleted.table_id))
        return deleted

    def _matches(self, caller: Caller) -> bool:
        token = self._token()
        return bool(token) and hmac.compare_digest(caller.token_digest, token_digest(token))

    def _token(self) -> str:
        # No header can carry the newline with which a token read from a file ends.
        token = self.settings.admin_token
        return token.get_secret_value().strip() if token else ""

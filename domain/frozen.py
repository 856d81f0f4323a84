"""Copying a frozen state with some fields changed, which a move does a few dozen times."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    # The same signature, for which mypy checks each field's name and type.
    from dataclasses import replace as replace
else:

    def replace(state, /, **changes):
        """`dataclasses.replace` at a fifth of its cost, for plain dataclasses without slots."""
        changed = object.__new__(type(state))
        object.__setattr__(changed, "__dict__", state.__dict__ | changes)
        return changed

"""Copying a frozen state with some fields changed, which a move does a few dozen times."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    # The same signature, for which mypy checks each field's name and type.
    from dataclasses import replace as replace
else:
    _new, _set = object.__new__, object.__setattr__

    def replace(state, /, **changes):
        """`dataclasses.replace` at a fifth of its cost, for plain dataclasses without slots."""
        changed = _new(type(state))
        # `|` would keep the dictionary in a form from which attributes are read at half the speed.
        _set(changed, "__dict__", {**state.__dict__, **changes})
        return changed

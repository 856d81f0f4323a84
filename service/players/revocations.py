"""Remembering what was revoked or set, so that no repeated request, import or restore undoes it."""

from domain.times import moment
from service.store.profile import Account, Device, SetAt

MOST_REMEMBERED = 200


def with_revocations(before: Account | None, after: Account, now: int) -> Account:
    """Note the devices that a change drops. An erased player keeps nothing but its id."""
    if after.name is None:
        return Account(id=after.id, name=None, devices=(), version=after.version)
    kept = {each.id for each in after.devices}
    dropped = [each.id for each in before.devices if each.id not in kept] if before else []
    revoked, forgotten_at = (*dict.fromkeys([*after.revoked, *dropped]),), after.forgotten_at
    if len(revoked) > MOST_REMEMBERED:
        revoked, forgotten_at = revoked[-MOST_REMEMBERED // 2 :], max(now, forgotten_at + 1)
    set_at = _stamped(before, after, now) if before else after.set_at
    return after.model_copy(
        update={"revoked": revoked, "forgotten_at": forgotten_at, "set_at": set_at}
    )


def _stamped(before: Account, after: Account, now: int) -> SetAt:
    """A value that was merged in brings its own time."""
    times = {
        name: max(now, at + 1)
        for name, at in before.set_at
        if getattr(after, name) != getattr(before, name) and getattr(after.set_at, name) == at
    }
    return after.set_at.model_copy(update=times)


def merged(incoming: Account, here: Account | None) -> Account:
    """Take the later of two accounts, less whatever the other has erased or revoked."""
    if here is None:
        return incoming
    later, other = (here, incoming) if here.version >= incoming.version else (incoming, here)
    if here.name is None or incoming.name is None:
        return here if here.name is None else later.model_copy(update={"name": None})
    return later.model_copy(
        update={
            "devices": tuple(each for each in later.devices if not _has_revoked(other, each)),
            "revoked": (*dict.fromkeys([*here.revoked, *incoming.revoked]),),
            "forgotten_at": max(here.forgotten_at, incoming.forgotten_at),
            "by_operator": (*dict.fromkeys([*here.by_operator, *incoming.by_operator]),),
            **_set_last(later, other),
        }
    )


def _set_last(later: Account, other: Account) -> dict[str, object]:
    """Go by time, since the versions of two stores that have parted ways cannot be compared."""
    times = {name: at for name, at in other.set_at if at > getattr(later.set_at, name)}
    values = {name: getattr(other, name) for name in times}
    return values | {"set_at": later.set_at.model_copy(update=times)}


def _has_revoked(account: Account, device: Device) -> bool:
    may_be_forgotten = moment(device.created_at) <= account.forgotten_at
    return device.id in account.revoked or (may_be_forgotten and device not in account.devices)

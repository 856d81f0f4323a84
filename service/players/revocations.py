"""Remembering revoked devices, so that no repeated request and no import brings one back."""

from domain.times import moment
from service.store.profile import Account, Device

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
    return after.model_copy(update={"revoked": revoked, "forgotten_at": forgotten_at})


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
        }
    )


def _has_revoked(account: Account, device: Device) -> bool:
    may_be_forgotten = moment(device.created_at) <= account.forgotten_at
    return device.id in account.revoked or (may_be_forgotten and device not in account.devices)

"""Copies of a record that differ from it in one place."""

REMOVED = object()
STRANGERS = [None, True, 0, -1, 1.5, float("inf"), 2**53, 10**400, "", "\x1b[2J", [], {}, [[{}]]]


def places(value, path=()):
    """The path to everything inside `value`, and what is there."""
    inside = value.items() if isinstance(value, dict) else enumerate(value)
    for step, each in inside:
        yield (*path, step), each
        if isinstance(each, dict | list):
            yield from places(each, (*path, step))


def replaced(value, path, new):
    step, *rest = path
    copy = value.copy()
    if rest:
        copy[step] = replaced(value[step], rest, new)
    elif new is REMOVED:
        del copy[step]
    else:
        copy[step] = new
    return copy


def near_misses(value):
    """What a careless comparison or a lenient parser would take for `value`, or nearly."""
    match value:
        case bool():
            return [not value, int(value)]
        case int():
            return [value + 1, float(value), str(value), *([bool(value)] * (value in (0, 1)))]
        case str():
            other = value[:-1] + ("0" if value[-1:] == "c" else "c")
            return [other, value + " ", *({value.upper(), value.lower()} - {value})]
        case list():
            return [[*value, value[-1] if value else 0], dict.fromkeys(map(str, value))]
        case dict():
            return [value | {"extra": None}, [list(pair) for pair in value.items()]]
    return [False, "null"]


def every_change(value):
    return [*near_misses(value), REMOVED, *(new for new in STRANGERS if repr(new) != repr(value))]


def one_of_each_kind(record):
    """The first place for each field of each type of event, and every place outside the events."""
    kinds = {}
    for path, value in places(record):
        kind = tuple(step for step in path if isinstance(step, str)), len(path)
        is_in_data = path[0] == "events" and len(path) > 3
        event_type = record["events"][path[1]]["type"] if is_in_data else None
        kinds.setdefault((event_type, kind), (path, value))
    return list(kinds.values())


def reorderings(events):
    """Each event dropped, repeated, and swapped with the next."""
    for place, event in enumerate(events):
        before, after = events[:place], events[place + 1 :]
        yield [*before, *after]
        yield [*before, event, event, *after]
        if after:
            yield [*before, after[0], event, *after[1:]]

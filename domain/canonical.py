"""The one way in which a value becomes bytes to hash or sign."""

import orjson


def canonical(value: object) -> bytes:
    """RFC 8785 JSON, for values with no floats, no keys beyond ASCII and no integers past 2**53."""
    return orjson.dumps(value, option=orjson.OPT_SORT_KEYS | orjson.OPT_STRICT_INTEGER)

"""Reading JSON as people really save and send it."""

import io
import json
import re
from itertools import accumulate
from typing import Any, NoReturn

from bs4 import UnicodeDammit

from domain.language import Refusal
from domain.malformed import Malformed

_STRING = re.compile(r'"[^"\\]*+(?:\\.[^"\\]*+)*+"?', re.DOTALL)
_BRACKET = re.compile(r"[\[\]{}]")
_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")


class _RefusedJSONError(ValueError):
    def __init__(self, refusal: Refusal) -> None:
        self.refusal = refusal


def decode(raw: bytes) -> str | Refusal:
    """UTF-8, UTF-16 or UTF-32, with or without a byte-order mark, or else Windows-1252."""
    # The first that fits is used. Statistical detectors misread short texts that are valid UTF-8.
    decoded = UnicodeDammit(raw, user_encodings=[json.detect_encoding(raw), "cp1252", "latin-1"])
    text = decoded.unicode_markup or ""
    if "\0" in text and decoded.original_encoding != "utf-8":
        return Malformed.NOT_TEXT(offset=raw.index(0))
    return text


def decode_stream(stream: "io.BufferedReader[Any]") -> io.TextIOWrapper:
    """For ASCII text that is too long to hold. A byte that fits no character spoils its line."""
    return io.TextIOWrapper(stream, json.detect_encoding(stream.peek(4)), errors="replace")


def parse_json(text: str, max_nesting: int) -> object | Refusal:
    """One JSON value. A repeated key is refused, since readers disagree on which one counts."""
    if _nests_deeper(text, max_nesting):
        return Malformed.TOO_DEEP(limit=max_nesting)
    try:
        value: object = _DECODER.decode(text)
        if _SURROGATE_ESCAPE.search(text):
            json.dumps(value, ensure_ascii=False).encode()
    except _RefusedJSONError as error:
        return error.refusal
    except json.JSONDecodeError as error:
        return Malformed.NOT_JSON(problem=error.msg, line=error.lineno, column=error.colno)
    except UnicodeEncodeError:
        return Malformed.HALF_A_CHARACTER()
    except ValueError:  # Python's own limit on the digits of an integer.
        return Malformed.NOT_A_JSON_NUMBER(value=text)
    return value


def read_json(raw: bytes, max_nesting: int) -> object | Refusal:
    text = decode(raw)
    return text if isinstance(text, Refusal) else parse_json(text, max_nesting)


def _nests_deeper(text: str, limit: int) -> bool:
    if text.count("[") + text.count("{") <= limit:
        return False
    steps = (1 if found[0] in "[{" else -1 for found in _BRACKET.finditer(_STRING.sub("", text)))
    return any(depth > limit for depth in accumulate(steps))


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if key in fields:
            raise _RefusedJSONError(Malformed.REPEATED_KEY(key=key))
        fields[key] = value
    return fields


def _constant(name: str) -> NoReturn:
    raise _RefusedJSONError(Malformed.NOT_A_JSON_NUMBER(value=name))


_DECODER = json.JSONDecoder(object_pairs_hook=_object, parse_constant=_constant)

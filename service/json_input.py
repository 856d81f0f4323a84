"""Reading JSON as people really save and send it."""

import io
import json
import re
from collections.abc import Iterator
from itertools import accumulate
from typing import IO, Any, NoReturn

from bs4 import UnicodeDammit

from domain.language import Refusal
from domain.malformed import Malformed

_ENCODINGS = ("utf-8", "cp1252", "latin-1")
_PIECE_BYTES = 64 * 1024
# White space, and what DOS editors and the joining of files leave behind.
_PADDING = " \t\r\n\x1a\ufeff"
_STRING = re.compile(r'"[^"\\]*+(?:\\.[^"\\]*+)*+"?', re.DOTALL)
_BRACKET = re.compile(r"[\[\]{}]")
_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")


class _RefusedJSONError(ValueError):
    def __init__(self, refusal: Refusal) -> None:
        self.refusal = refusal


def decode(raw: bytes) -> str:
    """UTF-8, Windows-1252, or whichever encoding a byte-order mark names."""
    return _decoded(raw, None).unicode_markup or ""


def numbered_lines(stream: IO[bytes], longest: int) -> Iterator[tuple[int, str]]:
    """Each line that is not blank. One over `longest` characters is cut, but left over it."""
    pieces = _line_pieces(stream)
    for number, line in enumerate(pieces, start=1):
        while not line.endswith("\n") and len(line) <= longest:
            line += next(pieces, "\n")
        if len(line) > longest:
            yield number, line
            while not line.endswith("\n"):
                line = next(pieces, "\n")
        elif line := line.strip(_PADDING):
            yield number, line


def _line_pieces(stream: IO[bytes]) -> Iterator[str]:
    """Lines, long ones in parts. They are decoded apart, so that a bad byte spoils only its own."""
    newlines, first = io.IncrementalNewlineDecoder(None, translate=True), None
    while raw := bytearray(stream.readline(_PIECE_BYTES)):
        # Two ASCII bytes that end at a multiple of four end a character in every encoding.
        while (len(raw) % 4 or not raw[-2:].isascii()) and len(raw) < 2 * _PIECE_BYTES:
            if not (byte := stream.read(1)):
                break
            raw += byte
        decoded = _decoded(bytes(raw), first.detector.sniffed_encoding if first else None)
        first = first or decoded
        yield from io.StringIO(newlines.decode(decoded.unicode_markup or ""))


def _decoded(raw: bytes, encoding: str | None) -> UnicodeDammit:
    # Latin-1 fits any bytes, which keeps out the statistical guess that would otherwise follow.
    return UnicodeDammit(raw, [encoding] if encoding else [], user_encodings=_ENCODINGS)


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
        if "\0" in text:
            return Malformed.NOT_TEXT()
        return Malformed.NOT_JSON(problem=error.msg, line=error.lineno, column=error.colno)
    except UnicodeEncodeError:
        return Malformed.HALF_A_CHARACTER()
    except ValueError:  # Python's own limit on the digits of an integer.
        return Malformed.NOT_A_JSON_NUMBER(value=text)
    return value


def read_json(raw: bytes, max_nesting: int) -> object | Refusal:
    return parse_json(decode(raw), max_nesting)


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

"""Splitting a file into referee scripts, so that a fault in one spoils no other."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from domain.language import Refusal
from domain.referee.refusals import Unreadable
from domain.referee.script_run import run_script
from domain.referee.steps import ScriptRun
from service.json_input import decode, parse_json

MOST_BYTES = 16 * 2**20
MOST_SCRIPTS = 100_000
MOST_NESTING = 16

_LINE_END = re.compile(r"\r\n?")
# Tabs, no-break spaces, and the byte-order marks of files that were joined together.
_ODD_SPACE = re.compile(r"[^\S\n ]|[\ufeff\u200b]")
# A comment on a line of its own, or the fence around a script that was pasted from a chat.
_COMMENT_OR_FENCE = re.compile(r"^ *+(?:#|//|```)[^\n]*", re.MULTILINE)
_LITERAL = re.compile(r"\b(?:true|false|null)(?=\s*+[,}\]])", re.IGNORECASE)
_BETWEEN_VALUES = re.compile(r"[\s,]*+")
_LIST_OF_SCRIPTS = re.compile(r"\s*+\[\s*+\{")
_GAME_KEY = re.compile(r'"game"\s*+:', re.IGNORECASE)
_LINE = re.compile(r"^( *+)(\S.*)", re.MULTILINE)
# This only finds where a value ends. Whether it is valid is for `parse_json` to say.
_LENIENT_DECODER = json.JSONDecoder(parse_int=str, strict=False)


@dataclass(frozen=True)
class ScriptFile:
    # Each script's JSON value, or why it has none.
    scripts: tuple[object, ...]
    is_single: bool

    def runs(self, tries: Iterator[int] | None = None) -> Iterator[tuple[int, ScriptRun | Refusal]]:
        """Given `tries` at unseen cards, the scripts share them."""
        for number, script in enumerate(self.scripts, start=1):
            yield number, script if isinstance(script, Refusal) else run_script(script, tries)


def split_file(raw: bytes, *, most_scripts: int | None = None) -> ScriptFile | Refusal:
    most = MOST_SCRIPTS if most_scripts is None else most_scripts
    if len(raw) > MOST_BYTES:
        return Unreadable.FILE_TOO_LARGE(limit=MOST_BYTES // 2**20)
    text = _tidied(decode(raw))
    spans, is_unclosed = _whole_values(text, most), False
    if spans is None:
        inside, is_unclosed = _without_brackets(text)
        spans = list(islice(_salvaged(inside, most), most + 1))
    if not spans:
        return Unreadable.NO_SCRIPTS()
    if len(spans) > most:
        return Unreadable.TOO_MANY_SCRIPTS(limit=most)
    scripts = list(_parsed(text, spans))
    if is_unclosed and not isinstance(scripts[-1], Refusal):
        scripts.append(Unreadable.UNCLOSED_LIST())
    return ScriptFile(tuple(scripts), len(scripts) == 1 and not text.lstrip().startswith("["))


def _tidied(text: str) -> str:
    """Blank out what typing adds and JSON forbids. The rest keeps its line and column."""
    text = _COMMENT_OR_FENCE.sub("", _ODD_SPACE.sub(" ", _LINE_END.sub("\n", text)))
    return _LITERAL.sub(lambda literal: literal[0].lower(), text)


def _whole_values(text: str, most: int) -> list[slice] | None:
    """Find each script, up to one more than `most`, if the text is JSON throughout."""
    try:
        return list(islice(_scripts_among_values(text), most + 1))
    except (json.JSONDecodeError, RecursionError):
        return None


def _scripts_among_values(text: str) -> Iterator[slice]:
    length = len(text.strip())
    for span in _values(text, 0, len(text)):
        is_whole_file = span.stop - span.start == length
        if text[span.start] == "[" and (is_whole_file or _LIST_OF_SCRIPTS.match(text, span.start)):
            yield from _values(text, span.start + 1, span.stop - 1)
        else:
            yield span


def _values(text: str, start: int, stop: int) -> Iterator[slice]:
    while (gap := _BETWEEN_VALUES.match(text, start)) and gap.end() < stop:
        _, start = _LENIENT_DECODER.raw_decode(text, gap.end())
        yield slice(gap.end(), start)


def _without_brackets(text: str) -> tuple[str, bool]:
    """Blank out a list's brackets, and say whether the list was left open."""
    if not _LIST_OF_SCRIPTS.match(text):
        return text, False
    inside = text.replace("[", " ", 1).rstrip()
    return inside.removesuffix("]"), not inside.endswith("]")


def _salvaged(text: str, most: int) -> Iterator[slice]:
    """Find each script in text that is not all JSON, going by how it is laid out."""
    for block in _blocks(text):
        whole = _whole_values(text[block], most)
        if whole is None:
            yield block
        else:
            yield from (slice(block.start + each.start, block.start + each.stop) for each in whole)


def _blocks(text: str) -> Iterator[slice]:
    lines = _LINE.finditer(text)
    first = previous = next(lines)
    # A file without a single brace is one fault, and not one for each of its lines.
    for line in lines if "{" in text else ():
        follows_whole_line = previous is first and _is_closed(first[2])
        if follows_whole_line or _opens_a_script(line[2], is_indented=len(line[1]) > len(first[1])):
            yield slice(first.start(2), previous.end())
            first = line
        previous = line
    yield slice(first.start(2), len(text.rstrip()))


def _is_closed(line: str) -> bool:
    is_braced = line.startswith("{") and line.rstrip(", ").endswith("}")
    return is_braced and line.count("{") <= line.count("}")


def _opens_a_script(line: str, *, is_indented: bool) -> bool:
    if line.startswith("{") and _GAME_KEY.search(line):
        return True
    return not is_indented and line[0] not in '"}],'


def _parsed(text: str, spans: list[slice]) -> Iterator[object]:
    """Parse each span. A fault in the JSON is placed by the file's own lines and columns."""
    lines_above = counted = line_start = 0
    for span in spans:
        lines_above += text.count("\n", counted, span.start)
        line_start = text.rfind("\n", counted, span.start) + 1 or line_start
        counted = span.start
        value = parse_json(text[span], MOST_NESTING)
        match value:
            case Refusal(facts={"line": int(line), "column": int(column)} as facts):
                column += span.start - line_start if line == 1 else 0
                yield replace(value, facts={**facts, "line": lines_above + line, "column": column})
            case _:
                yield value

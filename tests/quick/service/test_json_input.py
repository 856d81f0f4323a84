import io

import pytest

from service.json_input import numbered_lines, read_json

TEXT = '{"name": "Ñandú",\r\n "seats": [2]}'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_every_usual_encoding_reads_the_same(encoding):
    assert read_json(TEXT.encode(encoding), 8) == {"name": "Ñandú", "seats": [2]}


@pytest.mark.parametrize("name", ["ÀÉÎÕÜ çñ", "می\u200cروم", "\u200b", "Ã©", "李", "😀"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
def test_unicode_is_never_taken_for_another_encoding(name, encoding):
    assert read_json(f'"{name}"'.encode(encoding), 8) == name


@pytest.mark.parametrize(
    ("raw", "code"),
    [
        (b"", "not_json"),
        (b'{"a": 1', "not_json"),
        (b'{"a": 1, "a": 2}', "repeated_key"),
        (b'{"a": NaN}', "not_a_json_number"),
        (b"1" * 5000, "not_a_json_number"),
        (b'"\\ud800"', "half_a_character"),
        (b"[" * 9 + b"]" * 9, "too_deep"),
        (b"[" * 1_000_000, "too_deep"),
        (b"\xff\xfe\x00\xd8", "not_text"),
        ("[]".encode("utf-16-le"), "not_text"),
        ("[]".encode("utf-16-be"), "not_text"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_what_is_not_json_is_refused_with_its_cause(raw, code):
    assert read_json(raw, 8).code == code


def test_brackets_inside_strings_are_no_nesting():
    assert read_json(b'["' + b'[\\"' * 50 + b'"]', 8) == ['["' * 50]


def lines_of(raw, longest=1_000_000):
    return list(numbered_lines(io.BytesIO(raw), longest))


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le"])
def test_no_character_is_split_where_a_stream_is_read_in_parts(encoding, end):
    # U+010A and U+1F60A hold a newline's byte in UTF-16.
    lines = ["ñ" * length + "\u010a😊" for length in range(8)] + ["año 😊 李 " * 30_000, "fin"]
    raw = ("\ufeff" + (end * 2).join(lines)).encode(encoding)
    assert lines_of(raw) == [(2 * at + 1, line.strip()) for at, line in enumerate(lines)]


def test_a_line_that_is_not_utf_8_changes_how_no_other_is_read():
    good, bad = '{"a": "Íñigo"}', '{"a": "Begoña"}'
    raw = f"{good}\n".encode() + f"{bad}\n".encode("cp1252") + f"{good}\n".encode()
    assert lines_of(raw) == [(1, good), (2, bad), (3, good)]


def test_a_line_that_is_too_long_is_cut_and_the_next_is_whole():
    (_, cut), after = lines_of(b"x" * 1_000_000 + b"\n{}", longest=100_000)
    assert 100_000 < len(cut) < 200_000
    assert after == (2, "{}")

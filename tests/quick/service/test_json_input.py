import pytest

from service.json_input import read_json

TEXT = '{"name": "Ñandú",\r\n "seats": [2]}'


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_every_usual_encoding_reads_the_same(encoding):
    assert read_json(TEXT.encode(encoding), 8) == {"name": "Ñandú", "seats": [2]}


@pytest.mark.parametrize("name", ["ÀÉÎÕÜ çñ", "می\u200cروم", "\u200b", "Ã©", "李", "😀"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32"])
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
    ],
    ids=lambda value: repr(value[:20]),
)
def test_what_is_not_json_is_refused_with_its_cause(raw, code):
    assert read_json(raw, 8).code == code


def test_brackets_inside_strings_are_no_nesting():
    assert read_json(b'["' + b'[\\"' * 50 + b'"]', 8) == ['["' * 50]

"""`tapete records`, and `tapete audit` of what it writes."""

import gzip
import json
import socket
import threading
import tracemalloc
from contextlib import contextmanager

import pytest

from cli.files import record_lines
from tests.quick.cli.test_audit import ANOTHER_KEY, ESCAPE, KEYS, RECEIPTS, RECORD
from tests.support.cli import run

RECORDS = [json.loads(each.read_bytes()) for each in sorted(RECORD.parent.glob("*.json"))][:3]
LINES = [json.dumps(each, ensure_ascii=False) for each in RECORDS]
TEXT = "\n".join(LINES) + "\n"
HEAD = b"HTTP/1.1 200 OK\r\nContent-Type: application/x-ndjson\r\n"


def reports(typed, *flags, status=0):
    printed = run("audit", "-", "--json", *flags, typed=typed, status=status).stdout
    return [json.loads(line) for line in printed.splitlines()]


@contextmanager
def answering(raw):
    def answer():
        with listener.accept()[0] as connection:
            connection.recv(65536)
            connection.sendall(raw)

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=answer, daemon=True).start()
        yield f"127.0.0.1:{listener.getsockname()[1]}"


@pytest.mark.parametrize(
    ("raw", "said"),
    [
        (HEAD + b"Transfer-Encoding: chunked\r\n\r\n3\r\n{}\n\r\n", "cut short"),
        (HEAD + b"\r\n{}\n{", "cut short"),
        (HEAD + b"\r\n", "cut short"),
        (HEAD + b"\r\n{}\n", "cut short"),
        (HEAD + b'\r\n{}\n{"end":true,"records":2}\n', "cut short"),
        (b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n<p>\n", "not a Tapete server"),
    ],
)
def test_a_download_that_is_not_whole_leaves_the_earlier_file(tmp_path, raw, said):
    (file := tmp_path / "games.jsonl").write_text("earlier")
    with answering(raw) as server:
        assert said in run("records", file, "--server", server, status=1).stderr
    assert [each.read_text() for each in tmp_path.iterdir()] == ["earlier"]


def test_a_download_that_lacks_a_damaged_table_is_kept_and_names_it(tmp_path):
    trailer = b'{"end":true,"records":1,"left_out":["%s"]}\n' % (b"ab" * 12)
    with answering(HEAD + b"\r\n{}\n" + trailer) as server:
        done = run("records", tmp_path / "games.jsonl", "--server", server, status=1)
    assert "ab" * 12 in done.stderr
    assert (tmp_path / "games.jsonl").read_text() == "{}\n"


@pytest.mark.parametrize(
    "raw",
    [
        TEXT.encode(),
        gzip.compress(TEXT.encode()),
        TEXT.replace("\n", "\r\n").encode("utf-16"),
        TEXT.encode("cp1252"),
        "".join(f"\ufeff{line}\n\n" for line in LINES).encode(),
    ],
    ids=["plain", "gzip", "powershell", "windows-1252", "joined"],
)
def test_every_game_of_a_file_is_checked_however_it_was_saved(raw):
    found = reports(raw, "--key", KEYS)
    assert [(each["table"], each["valid"]) for each in found] == [
        (each["table"], True) for each in RECORDS
    ]


def test_a_bad_line_spoils_no_other_and_sets_the_status():
    forged = json.dumps(RECORDS[0] | {"table": ESCAPE})
    printed = run("audit", "-", typed=f"{forged}\n{TEXT}", status=1).stdout
    assert [line.split()[0] for line in printed.splitlines()[:4]] == ["FAILED", "ok", "ok", "ok"]
    assert printed.replace("\n", "").isprintable()
    found = reports(f"{LINES[0][:99]}\n{LINES[1]}\n[]", status=2)
    assert [(each["line"], each["valid"]) for each in found] == [(1, False), (2, True), (3, False)]
    later = json.dumps(RECORDS[0] | {"version": 2})
    assert "version" in reports(f"{later}\n{later}", status=2)[1]["error"]
    *whole, cut = reports(gzip.compress(TEXT.encode())[:-200], status=2)
    assert [each["valid"] for each in whole] == [True, True]
    assert "cut short" in cut["error"]


def test_keys_apply_to_every_game_and_receipts_to_their_own():
    assert not any(each["valid"] for each in reports(TEXT, "--key", ANOTHER_KEY, status=1))
    found = reports(TEXT, "--receipt", RECEIPTS)
    assert [each["checks"][-1]["ok"] for each in found] == [None, None, True]
    reports("\n".join(LINES[:2]), "--receipt", RECEIPTS, status=2)


def test_a_bundle_whose_record_has_a_line_to_itself_is_one_record():
    (report,) = reports(f'{{"record":\n{LINES[0]}\n}}')
    assert "line" not in report


def test_memory_grows_with_neither_the_file_nor_a_line(tmp_path, monkeypatch):
    monkeypatch.setattr(record_lines, "MOST_RECORD_BYTES", 100_000)
    (file := tmp_path / "many").write_text(TEXT + "x" * 5_000_000 + "\n" + TEXT * 100)
    tracemalloc.start()
    try:
        with record_lines.opened_records(str(file)) as lines:
            kinds = [type(found).__name__ for _, found in lines]
        assert tracemalloc.get_traced_memory()[1] < 2_000_000
    finally:
        tracemalloc.stop()
    assert kinds == ["Evidence"] * 3 + ["Refusal"] + ["Evidence"] * 300

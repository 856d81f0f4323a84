"""The audit of a record that a stranger has posted, at no cost to the other requests."""

import pickle
import subprocess
import sys
import threading
from typing import cast

from domain.language import Language, Refusal
from service.audit.inputs import read_evidence, refuse_if_crowded
from service.audit.report import Report, audit
from service.errors import RefusedError, or_raise

# Parsing cannot pause for other requests, so anything larger gets a process of its own.
MOST_BYTES_IN_PROCESS = 256 * 1024

_one_at_a_time = threading.Lock()


def audit_posted(raw: bytes, language: Language) -> Report:
    if len(raw) <= MOST_BYTES_IN_PROCESS:
        return or_raise(_outcome(raw, language))
    refuse_if_crowded(raw)
    # With -P, a folder named `service` in the working directory is not taken for ours.
    command = [sys.executable, "-P", "-m", __name__, language]
    with _one_at_a_time:
        child = subprocess.run(command, input=raw, stdout=subprocess.PIPE, check=True)
    outcome: Report | Refusal = pickle.loads(child.stdout)
    return or_raise(outcome)


def _outcome(raw: bytes, language: Language) -> Report | Refusal:
    try:
        return audit(read_evidence(raw), language)
    except RefusedError as refused:
        return refused.refusal


if __name__ == "__main__":
    asked_in = cast(Language, sys.argv[1])
    pickle.dump(_outcome(sys.stdin.buffer.read(), asked_in), sys.stdout.buffer)

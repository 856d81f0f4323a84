"""The child process of `ops.long_work`: it does one piece of work, and writes the outcome."""

import pickle
import sys

from pydantic_core import to_json

from service.errors import OUTAGES, CorruptTableError, RefusedError
from service.wiring import Service

settings, part, function, args = pickle.load(sys.stdin.buffer)
owner = [each for each in vars(Service(settings)).values() if type(each) is part]
try:
    pickle.dump(to_json(function(*owner, *args)), sys.stdout.buffer)
except (RefusedError, CorruptTableError, *OUTAGES) as error:
    pickle.dump(error, sys.stdout.buffer)

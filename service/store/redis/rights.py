"""The rights that Redis's user needs, and asking whether it has them without using them."""

import re
from collections.abc import Iterable
from typing import Any

from redis.exceptions import NoPermissionError

from service.store.redis import keys

# These are grouped by how many arguments follow the key, which Redis checks before the right.
_BY_ARGUMENTS = {
    0: "del exists get hgetall hlen incr llen persist pttl smembers unlink watch xlen zcard",
    1: "blpop expire hdel hexists hget hmget incrby lpos pexpire rpush sadd set sismember srem "
    "xdel zrem zscore",
    2: "hincrby hincrbyfloat hset lrange xack xrange xrevrange zadd zcount zlexcount zrange "
    "zrangebylex zrangebyscore zremrangebyscore zrevrangebylex zrevrangebyscore",
    4: "xadd xautoclaim",
}
_ARGUMENTS = {name: count for count, names in _BY_ARGUMENTS.items() for name in names.split()}
# This many are enough for a command that takes a varying number.
_MANY_ARGUMENTS = 5

_STORE_KEY, _QUEUE_KEY = keys.changes("00"), "rq:queue:tapete-bots"
_STORE_COMMANDS = (
    "del exists expire get hdel hexists hget hgetall hincrbyfloat hlen hmget hset incr incrby "
    "pexpire pttl sadd set smembers xack xadd xautoclaim xdel xlen xrange xrevrange zadd zcard "
    "zcount zlexcount zrange zrangebylex zrem zremrangebyscore zrevrangebylex zrevrangebyscore"
)
_QUEUE_COMMANDS = (
    "blpop del exists expire hget hgetall hincrby hincrbyfloat hset llen lpos lrange persist "
    "rpush sadd set smembers srem watch zadd zrange zrangebyscore zrem zremrangebyscore"
)

# From a right, as ACL SETUSER spells it, to a command that needs it.
Probes = dict[str, str]

# A check that cannot be made, as on a server that lacks the function, denies nothing.
_IS_DENIED = (
    "local function is_denied(...) return select(2, pcall(redis.acl_check_cmd, ...)) == false end"
)
_DENIED = f"""{_IS_DENIED}
local denied = {{}}
for number, probe in ipairs(ARGV) do
  local words = {{}}
  for word in string.gmatch(probe, '%S+') do table.insert(words, word) end
  if is_denied(unpack(words)) then table.insert(denied, number) end
end
return denied"""


def guarded(source: str) -> str:
    """Make a script stop before its first write unless it may run every command that it calls.

    Redis checks a script's keys at the start, but each command only when it is reached.
    """
    checks = []
    for name in sorted({each.lower() for each in re.findall(r"redis\.call\('(\w+)'", source)}):
        words = ", ".join(
            [f"'{name}'", "KEYS[1]", *["'0'"] * _ARGUMENTS.get(name, _MANY_ARGUMENTS)]
        )
        refusal = f"redis.error_reply('NOPERM The user lacks the right +{name}')"
        checks.append(f"if is_denied({words}) then return {refusal} end")
    first_line, rest = source.split("\n", 1) if source.startswith("#!") else ("", source)
    return "\n".join([first_line, " ".join([_IS_DENIED, *checks]), rest])


def missing_from_store(redis: Any, *, waits: bool) -> list[str]:
    patterns = {"~tapete:*": f"eval - 3 {_STORE_KEY} {keys.events('00')} {keys.NAMING_KEY}"}
    commands = _probes(_STORE_COMMANDS.split(), _STORE_KEY) | {
        "+evalsha": "evalsha - 0",
        "+ping": "ping",
        "+xgroup|create": f"xgroup create {_STORE_KEY} group 0",
        "+xreadgroup": f"xreadgroup group group consumer streams {_STORE_KEY} >",
        f"+publish &{keys.WAKE_CHANNEL}": f"publish {keys.WAKE_CHANNEL} -",
        f"+subscribe &{keys.WAKE_CHANNEL}": f"subscribe {keys.WAKE_CHANNEL}",
        **({"+wait": "wait 0 0", "+info": "info"} if waits else {}),
    }
    return _denied(redis, patterns) or _denied(redis, commands)


def missing_from_queue(redis: Any) -> list[str]:
    commands = _probes(_QUEUE_COMMANDS.split(), _QUEUE_KEY) | {
        f"+{name}": name for name in ("exec", "info", "multi", "ping")
    }
    return _denied(redis, {"~rq:*": f"eval - 1 {_QUEUE_KEY}"}) or _denied(redis, commands)


def _probes(names: Iterable[str], key: str) -> Probes:
    return {f"+{name}": f"{name} {key}" + " 0" * _ARGUMENTS[name] for name in names}


def _denied(redis: Any, probes: Probes) -> list[str]:
    try:
        numbers = redis.eval(_DENIED, 0, *probes.values())
    except NoPermissionError:
        return ["+eval"]
    return [list(probes)[number - 1] for number in numbers]

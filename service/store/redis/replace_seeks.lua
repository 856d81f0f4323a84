-- Replaces seeks of one queue: all of them, or none if any has changed since it was read.
-- Each has two keys and four arguments after those that they share.
local live, queue = KEYS[1], KEYS[2]
local now, kept_seconds, channel = unpack(ARGV, 1, 3)
local count = (#KEYS - 2) / 2

for n = 1, count do
  local id, version_read = unpack(ARGV, 4 * n, 4 * n + 1)
  local stored = redis.call('HGET', live, id) or ''
  if string.match(stored, '^{"version":(%d+)') ~= version_read then return 0 end
end

for n = 1, count do
  local over, client = unpack(KEYS, 2 * n + 1, 2 * n + 2)
  local id, _, seek, place = unpack(ARGV, 4 * n, 4 * n + 3)
  -- A full Redis refuses a script only if its first write needs memory, as both of these do.
  if place == 'over' then
    redis.call('SET', over, seek, 'EX', kept_seconds)
    redis.call('HDEL', live, id)
    redis.call('ZREM', client, id)
  else
    redis.call('HSET', live, id, seek)
  end
  if place == 'queue' then redis.call('ZADD', queue, now, id) else redis.call('ZREM', queue, id) end
  redis.pcall('PUBLISH', channel, id .. ' 0')
end
return 1

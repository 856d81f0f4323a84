-- Queues a seek, unless it is a repeat. Returns 0 if its client has too many.
local live, queue, over, client = unpack(KEYS)
local id, seek, now, limit, kept_seconds = unpack(ARGV)

if redis.call('HEXISTS', live, id) == 1 or redis.call('EXISTS', over) == 1 then return 1 end
if limit ~= '' and redis.call('ZCARD', client) >= tonumber(limit) then return 0 end
redis.call('HSET', live, id, seek)
redis.call('ZADD', queue, now, id)
redis.call('ZADD', client, now, id)
redis.call('EXPIRE', client, kept_seconds)
return 1

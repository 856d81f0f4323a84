-- Adds a table to a client's set, unless that is full.
local tables = KEYS[1]
local table_id, limit = ARGV[1], tonumber(ARGV[2])
local now, counted_seconds = tonumber(ARGV[3]), tonumber(ARGV[4])

if redis.call('ZCOUNT', tables, now - counted_seconds, '+inf') >= limit then return 0 end
redis.call('ZADD', tables, now, table_id)
redis.call('ZREMRANGEBYSCORE', tables, '-inf', now - counted_seconds)
redis.call('EXPIRE', tables, counted_seconds)
return 1

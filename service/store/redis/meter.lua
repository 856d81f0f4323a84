-- Counts a cost against a client's window. Returns 0, or the milliseconds until it may try again.
local meter = KEYS[1]
local cost, limit, window_ms = tonumber(ARGV[1]), tonumber(ARGV[2]), ARGV[3]

if tonumber(redis.call('GET', meter) or 0) >= limit then
  return math.max(1, redis.call('PTTL', meter))
end
if redis.call('INCRBY', meter, cost) == cost then redis.call('PEXPIRE', meter, window_ms) end
return 0

#!lua flags=allow-oom
-- Draws on a client's allowance: `cost`, or as much of `share` as is left if that is more.
-- Returns what was drawn, the milliseconds until the window ends, and what was left beforehand.
local meter = KEYS[1]
local cost, share, limit = tonumber(ARGV[1]), tonumber(ARGV[2]), tonumber(ARGV[3])
local window_ms = tonumber(ARGV[4])

local left, drawn = limit - tonumber(redis.call('GET', meter) or 0), 0
if left > 0 then
  drawn = math.max(cost, math.min(share, left))
  redis.call('INCRBY', meter, drawn)
end
-- A new meter has no expiry, and one from before Redis's clock was set back has too late a one.
local left_ms = redis.call('PTTL', meter)
if left_ms < 0 or left_ms > window_ms then
  redis.call('PEXPIRE', meter, window_ms)
  left_ms = window_ms
end
return {drawn, math.max(1, left_ms), left}

-- Writes a player's profile after its version, unless a later one is there.
local players, id, version, profile = KEYS[1], unpack(ARGV)

local had = string.match(redis.call('HGET', players, id) or '0', '%d+')
if tonumber(had) < tonumber(version) then redis.call('HSET', players, id, version .. ' ' .. profile) end

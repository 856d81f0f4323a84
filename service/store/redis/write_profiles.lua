-- Writes each profile after its version, unless a later one is there, and returns how many it wrote.
-- The position moves in the same step, so that no failover keeps it and loses the profiles.
local players, read_from, position = KEYS[1], ARGV[1], ARGV[2]

local written = 0
for i = 3, #ARGV, 3 do
  local id, version, profile = unpack(ARGV, i, i + 2)
  local had = string.match(redis.call('HGET', players, id) or '0', '%d+')
  if tonumber(had) < tonumber(version) then
    redis.call('HSET', players, id, version .. ' ' .. profile)
    written = written + 1
  end
end
if (redis.call('HGET', players, 'position') or '0') == read_from then
  redis.call('HSET', players, 'position', position)
end
return written

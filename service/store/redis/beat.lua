-- Keeps the latest time that any process has told, and notes a stretch in which no API was up.
local latest, outages = KEYS[1], KEYS[2]
local role, since, last = ARGV[1], tonumber(ARGV[2]), tonumber(ARGV[3])
local shortest_outage, most_outages = tonumber(ARGV[4]), tonumber(ARGV[5])

local known = redis.call('HMGET', latest, 'time', 'api')
if last >= tonumber(known[1] or 0) then
  local wall = redis.call('TIME')
  local written = string.format('%.0f', wall[1] * 1000 + math.floor(wall[2] / 1000))
  redis.call('HSET', latest, 'time', ARGV[3], 'written', written)
end

if role ~= 'api' or last <= tonumber(known[2] or 0) then return end
redis.call('HSET', latest, 'api', ARGV[3])
if known[2] and since - tonumber(known[2]) > shortest_outage then
  redis.call('LPUSH', outages, known[2] .. ' ' .. ARGV[2])
  redis.call('LTRIM', outages, 0, most_outages - 1)
end

-- Notes an outage that no heartbeat shows. If no API has run here yet, it lasts until one does.
local latest, outages = KEYS[1], KEYS[2]
redis.call('LPUSH', outages, ARGV[1] .. ' ' .. ARGV[2])
redis.call('LTRIM', outages, 0, tonumber(ARGV[3]) - 1)
if not redis.call('HGET', latest, 'api') then redis.call('HSET', latest, 'api', ARGV[2]) end

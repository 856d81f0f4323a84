-- The latest time that any process has told, when that was by Redis's clock, and that clock now.
local known, wall = redis.call('HMGET', KEYS[1], 'time', 'written'), redis.call('TIME')
return {known[1] or 0, known[2] or 0, wall[1] * 1000 + math.floor(wall[2] / 1000)}

-- Overwrites the copy of a profile, or with no `new` deletes it, if it is still as it was read.
local players, id, read, new = KEYS[1], unpack(ARGV)

if redis.call('HGET', players, id) ~= read then return end
if new then redis.call('HSET', players, id, new) else redis.call('HDEL', players, id) end

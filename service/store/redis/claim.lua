-- Takes the tables that are due. Each is put off, not removed, in case its taker dies.
local timetable = KEYS[1]
local now, retry_at, most = unpack(ARGV)

local due = redis.call('ZRANGE', timetable, '-inf', now, 'BYSCORE', 'LIMIT', 0, most)
for _, table_id in ipairs(due) do
  -- A full Redis allows the ZREM, and then the rest. Archiving is what makes room in it.
  redis.call('ZREM', timetable, table_id)
  redis.call('ZADD', timetable, retry_at, table_id)
end
return due

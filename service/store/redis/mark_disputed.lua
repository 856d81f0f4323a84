-- Lists a table as disputed, or takes it off the list, if its notes are still those that were read.
local notes, disputed = KEYS[1], KEYS[2]
local table_id, notes_read, is_disputed = unpack(ARGV)

if redis.call('XLEN', notes) ~= tonumber(notes_read) then return end
if is_disputed == '1' then
  redis.call('ZADD', disputed, 0, table_id)
else
  redis.call('ZREM', disputed, table_id)
end

-- Appends a table's nth note, if the table is here and has exactly n - 1.
local stream, feed, events = KEYS[1], KEYS[2], KEYS[3]
local table_id, number, note = ARGV[1], ARGV[2], ARGV[3]

if redis.call('EXISTS', events) == 0 or redis.call('XLEN', stream) ~= number - 1 then return 0 end
redis.call('XADD', feed, '*', 'table', table_id)
redis.call('XADD', stream, number .. '-0', 'note', note)
return 1

-- Appends a table's missing entries and notes, all or none, if it is still as it was read.
-- An error keeps earlier writes, so every check comes first.
local stream, notes, changes = KEYS[1], KEYS[2], KEYS[3]
local table_id, head_hash, notes_read, notifies, channel = unpack(ARGV, 1, 5)
local entry_count, entry_width = tonumber(ARGV[6]), tonumber(ARGV[7])

local head = redis.call('XREVRANGE', stream, '+', '-', 'COUNT', 1)[1]
if (head and string.sub(head[2][2], -64) or '') ~= head_hash then return 0 end
local number = redis.call('XLEN', notes)
if number ~= tonumber(notes_read) then return 0 end

if notifies == '1' then redis.call('XADD', changes, '*', 'table', table_id) end
local place, seq = 8, nil
for _ = 1, entry_count do
  seq = ARGV[place]
  redis.call('XADD', stream, seq .. '-0', unpack(ARGV, place + 1, place + entry_width - 1))
  place = place + entry_width
end
for each = place, #ARGV do
  number = number + 1
  redis.call('XADD', notes, number .. '-0', 'note', ARGV[each])
end
-- A wake-up is only a hint, so a user that may not publish must not fail the write.
if seq then redis.pcall('PUBLISH', channel, table_id .. ' ' .. seq) end
return 1

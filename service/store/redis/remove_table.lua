-- Deletes a table and all that is derived from it, if it is still as it was read.
-- The first write is a DEL, which a full Redis allows, and after which it allows the rest.
local removals, progress, summaries, set_aside, listing = unpack(KEYS, 1, 5)
local chat_authors, stream, notes, chat = unpack(KEYS, 9, 12)
local table_id, position, head_hash, notes_read, messages_read = unpack(ARGV)

if head_hash then
  local head = redis.call('XREVRANGE', stream, '+', '-', 'COUNT', 1)[1]
  if (head and string.sub(head[2][2], -64) or '') ~= head_hash then return 0 end
  if redis.call('XLEN', notes) ~= tonumber(notes_read) then return 0 end
  if redis.call('HLEN', chat) ~= tonumber(messages_read) then return 0 end
end

local messages = redis.call('HGETALL', chat)
if redis.call('DEL', unpack(KEYS, 10)) > 0 then redis.call('INCR', removals) end
for place = 2, #messages, 2 do
  -- No text can pass for this, since a quote within a JSON string is escaped.
  local player = string.match(messages[place], '"player":"(%x+)"')
  if player then redis.call('ZREM', chat_authors, player .. ' ' .. table_id) end
end
for facet in string.gmatch(redis.call('HGET', progress, table_id) or '', ' (%S+)') do
  redis.call('ZREM', listing, facet .. ' ' .. position)
end
for _, hash in ipairs({progress, summaries, set_aside}) do redis.call('HDEL', hash, table_id) end
for sorted_set = 6, 8 do redis.call('ZREM', KEYS[sorted_set], table_id) end
return 1

-- Writes messages, if the table is here and its chat is as long as when it was read.
local stream, chat, authors = unpack(KEYS)
local table_id, count_read, erased_player = unpack(ARGV, 1, 3)

if redis.call('EXISTS', stream) == 0 or redis.call('HLEN', chat) ~= tonumber(count_read) then
  return 0
end
for place = 4, #ARGV, 3 do
  local id, message, player = unpack(ARGV, place, place + 2)
  if player ~= '' then redis.call('ZADD', authors, 0, player .. ' ' .. table_id) end
  redis.call('HSET', chat, id, message)
end
if erased_player ~= '' then redis.call('ZREM', authors, erased_player .. ' ' .. table_id) end
return 1

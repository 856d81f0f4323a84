-- Records what is derived from one table, unless a later state of it is recorded already,
-- or it has left Redis.
local progress, summaries, index, timetable = KEYS[1], KEYS[2], KEYS[3], KEYS[4]
local stream = KEYS[5]
local table_id, seq, due, position, facets, summary = unpack(ARGV)

if redis.call('EXISTS', stream) == 0 then return end
local was_seq, were_facets = string.match(redis.call('HGET', progress, table_id) or '0 ', '(%d+) (.*)')
if tonumber(was_seq) > tonumber(seq) then return end

-- An error keeps earlier writes, so a key of the wrong type must show before them.
redis.call('HLEN', summaries); redis.call('ZCARD', index); redis.call('ZCARD', timetable)
redis.call('HSET', progress, table_id, seq .. ' ' .. facets)
redis.call('HSET', summaries, table_id, summary)
if facets ~= were_facets then
  for facet in string.gmatch(were_facets, '%S+') do
    redis.call('ZREM', index, facet .. ' ' .. position)
  end
  for facet in string.gmatch(facets, '%S+') do
    redis.call('ZADD', index, 0, facet .. ' ' .. position)
  end
end
if due == '' then
  redis.call('ZREM', timetable, table_id)
else
  redis.call('ZADD', timetable, due, table_id)
end

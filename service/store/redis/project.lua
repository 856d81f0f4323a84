-- Records what is derived from one table, unless a later state of it is recorded already,
-- or it has left Redis. Given `notes_read`, it trusts nothing that is recorded, and instead
-- returns 0 unless the table is still as it was read. It wakes each of `topics` if the facets change.
local progress, summaries, index, timetable, stream, notes = unpack(KEYS)
local table_id, seq, due, position, facets, summary, channel, topics, notes_read = unpack(ARGV)

if redis.call('EXISTS', stream) == 0 then return 1 end
local was_seq, were_facets = string.match(redis.call('HGET', progress, table_id) or '0 ', '(%d+) (.*)')
if notes_read then
  if redis.call('XREVRANGE', stream, '+', '-', 'COUNT', 1)[1][1] ~= seq .. '-0' then return 0 end
  if redis.call('XLEN', notes) ~= tonumber(notes_read) then return 0 end
elseif (tonumber(was_seq) or 0) > tonumber(seq) then
  return 1
end

-- An error keeps earlier writes, so a key of the wrong type must show before them.
redis.call('HLEN', summaries); redis.call('ZCARD', index); redis.call('ZCARD', timetable)
redis.call('HSET', progress, table_id, seq .. ' ' .. facets)
redis.call('HSET', summaries, table_id, summary)
if notes_read or facets ~= were_facets then
  for facet in string.gmatch(were_facets or '', '%S+') do
    redis.call('ZREM', index, facet .. ' ' .. position)
  end
  for facet in string.gmatch(facets, '%S+') do
    redis.call('ZADD', index, 0, facet .. ' ' .. position)
  end
  for topic in string.gmatch(topics, '%S+') do redis.pcall('PUBLISH', channel, topic .. ' 0') end
end
if due == '' then
  redis.call('ZREM', timetable, table_id)
else
  redis.call('ZADD', timetable, due, table_id)
end
return 1

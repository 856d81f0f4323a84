-- Removes members of a shard's hash or sorted set whose tables are not in Redis, and members of
-- its listing whose tables are not filed under their facets. Each member comes with its stream.
local collection, progress, kind = KEYS[1], KEYS[2], ARGV[1]

for number = 2, #ARGV do
  local member, stream = ARGV[number], KEYS[number + 1]
  local belongs = redis.call('EXISTS', stream) == 1
  local facet = string.match(member, '^%S* ')
  if belongs and facet then
    local filed = redis.call('HGET', progress, string.sub(member, -24)) or ''
    belongs = string.find(filed .. ' ', ' ' .. facet, 1, true)
  end
  if not belongs then
    if kind == 'hash' then
      redis.call('HDEL', collection, member)
    else
      redis.call('ZREM', collection, member)
    end
  end
end

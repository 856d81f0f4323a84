-- Appends one command's entry, if the table's head is still the one that it was decided on.
-- An error keeps earlier writes, so every check comes first, and the feed, which is only a hint,
-- is written before the entry: Redis refuses a script's first write when full, but no later one.
local stream, key_index, feed, removals = KEYS[1], KEYS[2], KEYS[3], KEYS[4]
local table_id, head_seq, head_hash, seq = ARGV[1], ARGV[2], ARGV[3], ARGV[4]
local key, keys_so_far, feeds = ARGV[5], tonumber(ARGV[6]), ARGV[7]
local channel, sender, removals_seen = ARGV[8], ARGV[9], ARGV[10]

local head = redis.call('XREVRANGE', stream, '+', '-', 'COUNT', 1)[1]
if head then
  -- The hash counts too: after a restore, one number can name two histories.
  if head[1] ~= head_seq .. '-0' or string.sub(head[2][2], -64) ~= head_hash then
    return 'moved'
  end
elseif head_seq ~= '0' then
  return 'moved'
elseif removals_seen ~= '' and (redis.call('GET', removals) or '0') ~= removals_seen then
  -- This id may have been archived since the caller found it to be new.
  return 'moved'
end

if key ~= '' then
  if redis.call('HLEN', key_index) ~= keys_so_far then return 'unindexed' end
  if redis.call('HEXISTS', key_index, key) == 1 then return 'repeated' end
end

if feeds == '1' then redis.call('XADD', feed, '*', 'table', table_id) end
redis.call('XADD', stream, seq .. '-0', unpack(ARGV, 11))
if key ~= '' then redis.call('HSET', key_index, key, seq) end
-- A wake-up is only a hint, so a user that may not publish must not fail the write.
redis.pcall('PUBLISH', channel, table_id .. ' ' .. seq .. ' ' .. sender)
return 'appended'

-- Appends entries, if the stream still ends as it did when they were decided on.
-- An error keeps earlier writes, so every check comes first, and the change, which is only a hint,
-- is written before the entries: Redis refuses a script's first write when full, but no later one.
local stream, key_index, changes, removals, players_mark, parent = unpack(KEYS)
local id, head_version, head_tag, version, key, keys_so_far, notifies = unpack(ARGV, 1, 7)
local channel, sender, removals_seen, players_mark_seen = unpack(ARGV, 8, 11)
-- The rest are the entries, each as its version and `width` names and values.
local width = tonumber(ARGV[12])

local head = redis.call('XREVRANGE', stream, '+', '-', 'COUNT', 1)[1]
if head then
  if head[1] ~= head_version .. '-0' or string.sub(head[2][2], -#head_tag) ~= head_tag then
    return 'moved'
  end
elseif head_version ~= '0' or (parent and redis.call('EXISTS', parent) == 0) then
  return 'moved'
elseif removals_seen ~= '' and (redis.call('GET', removals) or '0') ~= removals_seen then
  -- This id may have been archived since the caller found it to be new.
  return 'moved'
end
if players_mark_seen ~= '' then
  local mark = redis.call('GET', players_mark) or '0'
  if mark ~= players_mark_seen then return 'players_changed ' .. mark end
end
if key ~= '' then
  if redis.call('HLEN', key_index) ~= tonumber(keys_so_far) then return 'unindexed' end
  if redis.call('HEXISTS', key_index, key) == 1 then return 'repeated' end
end

if notifies == '1' then redis.call('XADD', changes, '*', 'table', id) end
for at = 13, #ARGV, width + 1 do
  redis.call('XADD', stream, ARGV[at] .. '-0', unpack(ARGV, at + 1, at + width))
end
if key ~= '' then redis.call('HSET', key_index, key, version) end
-- A wake-up is only a hint, so a user that may not publish must not fail the write.
if not parent then redis.pcall('PUBLISH', channel, id .. ' ' .. version .. ' ' .. sender) end
return 'appended'

-- Returns how many replicas of this node could be promoted, and the id of its replication history.
-- With `writes`, it also makes a write for WAIT to follow, since WAIT counts only the writes of its
-- own connection. That write records the count, so a replica whose link is cut is still counted.
local record, writes = KEYS[1], ARGV[1] == '1'
local fixed, forget_ms, is_cluster = tonumber(ARGV[2]), tonumber(ARGV[3]), ARGV[4] == '1'

if fixed then
  redis.call('SET', record, '', 'KEEPTTL')
  return {fixed, ''}
end
local info = redis.call('INFO', 'replication')
local history = string.match(info, 'master_replid:(%x+)')
if not string.find(info, 'role:master') and not writes then return {0, history} end
local _, online = string.gsub(info, 'state=online', '')

local known = 0
if is_cluster then
  local nodes, now = redis.call('CLUSTER', 'NODES'), redis.call('TIME')[1] * 1000
  local own_id = string.match(nodes, '(%x+) %S+ myself')
  for flags, heard in string.gmatch(nodes, '(%S+) ' .. own_id .. ' %d+ (%d+)') do
    if not string.find(flags, 'fail') or now - heard < forget_ms then known = known + 1 end
  end
else
  local recorded_by, count = string.match(redis.call('GET', record) or '', '(%x+) (%d+)')
  -- A node that was promoted was itself one of those that its primary counted.
  local was_promoted = recorded_by == string.match(info, 'master_replid2:(%x+)')
  known = count and count - (was_promoted and 1 or 0) or 0
end

local needed = math.max(online, known)
if writes and needed > 0 then
  local lifetime = online >= known and {'PX', ARGV[3]} or {'KEEPTTL'}
  redis.call('SET', record, history .. ' ' .. needed, unpack(lifetime))
elseif writes then
  -- A restart forgets that this node was promoted, and it would then count itself.
  redis.call('DEL', record)
end
return {needed, history}

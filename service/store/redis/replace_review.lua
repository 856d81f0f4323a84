-- Replaces a review, if it is still as it was read. With 0 seconds it does not expire.
local review = KEYS[1]
local old, new, seconds = ARGV[1], ARGV[2], ARGV[3]

if (redis.call('GET', review) or '') ~= old then return 0 end
redis.call('SET', review, new)
if seconds ~= '0' then redis.call('EXPIRE', review, seconds) end
return 1

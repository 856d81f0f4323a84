#!lua flags=allow-oom
-- Adds to counters, given as names and amounts in turn.
for place = 1, #ARGV, 2 do redis.call('HINCRBYFLOAT', KEYS[1], ARGV[place], ARGV[place + 1]) end

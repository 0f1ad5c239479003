-- A token bucket, kept as the instant at which it is full again. All times are microseconds on
-- Redis's own clock, so instances need not agree on the time. Returns the wait, or 0 once spent.
local bucket, cost, capacity = KEYS[1], tonumber(ARGV[1]), tonumber(ARGV[2])

local time = redis.call('TIME')
local now = time[1] * 1000000 + time[2]
local debt = math.max(math.max((tonumber(redis.call('GET', bucket)) or 0) - now, 0) + cost, 1)
if debt > capacity then
  return debt - capacity
end
-- A Redis that is out of memory refuses this write. It must still hand out the mail that it has.
redis.pcall('SET', bucket, string.format('%.0f', now + debt), 'PX', math.ceil(debt / 1000))
return 0

-- Appends a message, drops the oldest ones beyond keep, and announces it. Returns nothing if the box
-- is full, and otherwise the weight that was dropped, the weight before, and the box's old time to live.
-- Every entry carries the weight posted and the weight dropped so far, so a box is one key and expires as one.
local box = KEYS[1]
local message, weight, cap, lifetime, epoch = ARGV[1], tonumber(ARGV[2]), tonumber(ARGV[3]), ARGV[4], ARGV[5]
local keep = tonumber(ARGV[6])

local count, posted, dropped = 0, 0, 0
local last = redis.call('XREVRANGE', box, '+', '-', 'COUNT', 1)[1]
if last then
  epoch, count = string.match(last[1], '(%d+)-(%d+)')
  posted, dropped = tonumber(last[2][4]), tonumber(last[2][6] or 0)
end
local before, cut, firstKept, batch = posted - dropped, dropped, 0, 2
local function tooHeavy() return keep > 0 and cut < posted and posted + weight - cut > keep end
while tooHeavy() do
  for _, entry in ipairs(redis.call('XRANGE', box, epoch .. '-' .. firstKept, '+', 'COUNT', batch)) do
    if tooHeavy() then
      cut, firstKept = tonumber(entry[2][4]), string.match(entry[1], '-(%d+)') + 1
    end
  end
  batch = math.min(2 * batch, 256)
end
if posted + weight - cut > cap then
  return {}
end
local left = math.max(redis.call('PTTL', box), 0)
redis.call('XADD', box, epoch .. '-' .. (count + 1), 'message', message, 'weight', posted + weight, 'dropped', cut)
if cut > dropped then
  redis.call('XTRIM', box, 'MAXLEN', count + 2 - firstKept)
end
if left < tonumber(lifetime) then
  redis.call('PEXPIRE', box, lifetime)
end
redis.call('PUBLISH', box, '')
return { cut - dropped, before, left }

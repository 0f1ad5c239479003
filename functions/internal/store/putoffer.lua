-- Adds, renews or withdraws an offer, and announces a change. Returns 'ok', or the cap that refuses it.
-- A field of the hash is a token. Its value is the offer's number, its expiry in milliseconds on
-- Redis's own clock, its client, a line break and its body.
local offers = KEYS[1]
local token, client, body, lifetime = ARGV[1], ARGV[2], ARGV[3], tonumber(ARGV[4])
local perClient, inAll, channel = tonumber(ARGV[5]), tonumber(ARGV[6]), ARGV[7]

local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local fields, own, count, ofClient, last = redis.call('HGETALL', offers), nil, 0, 0, 0
for i = 1, #fields, 2 do
  local number, expires, holder, held = string.match(fields[i + 1], '^(%d+) (%d+) ([^\n]*)\n(.*)$')
  if tonumber(expires) <= now then
    redis.call('HDEL', offers, fields[i])
  else
    count, last = count + 1, math.max(last, tonumber(number))
    if holder == client then
      ofClient = ofClient + 1
    end
    if fields[i] == token then
      own = { number = tonumber(number), client = holder, body = held }
    end
  end
end

if body == '' then
  redis.call('HDEL', offers, token)
elseif not own and ofClient >= perClient then
  return 'client'
elseif not own and count >= inAll then
  return 'full'
else
  local kept = own or { number = last + 1, client = client }
  redis.call('HSET', offers, token, string.format('%.0f %.0f ', kept.number, now + lifetime) .. kept.client .. '\n' .. body)
  redis.call('PEXPIRE', offers, lifetime)
end
if body ~= (own and own.body or '') then
  redis.call('PUBLISH', channel, '')
end
return 'ok'

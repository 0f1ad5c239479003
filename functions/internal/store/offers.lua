-- Returns the bodies of the offers that have not expired, the oldest first. putoffer.lua describes the hash.
local time = redis.call('TIME')
local now, offers = time[1] * 1000 + math.floor(time[2] / 1000), {}
for _, value in ipairs(redis.call('HVALS', KEYS[1])) do
  local number, expires, body = string.match(value, '^(%d+) (%d+) [^\n]*\n(.*)$')
  if tonumber(expires) > now then
    offers[#offers + 1] = { number = tonumber(number), body = body }
  end
end
table.sort(offers, function(a, b) return a.number < b.number end)
for i, offer in ipairs(offers) do
  offers[i] = offer.body
end
return offers

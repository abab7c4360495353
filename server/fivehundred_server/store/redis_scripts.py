"""What Redis does atomically. Lua has no rollback, so each script checks first and then writes.

A table is one hash: `revision`, `last`, the log's entries `0` to `last` (each behind its own revision), and
`hand:MATCH:HAND` for finished hands. Each shard has a sorted set of deadlines and another of expiry times.
"""

# Per commit, three keys (the table, its shard's deadlines, its shard's expiry times) and six arguments.
COMMIT = """
local done = {}
for n = 0, #KEYS / 3 - 1 do
  local key, deadlines, expiries = unpack(KEYS, 3 * n + 1, 3 * n + 3)
  local expected, revision, entry, data, deadline, rest = unpack(ARGV, 6 * n + 1, 6 * n + 6)
  local current = redis.pcall('HGET', key, 'revision') or ''
  if current == expected then
    -- First, because a full Redis refuses only a script's first write.
    redis.call('HSET', key, 'revision', revision, 'last', entry, entry, revision .. data)
    local code = string.match(key, '[^:]*$')
    if deadline == 'none' then
      redis.call('ZREM', deadlines, code)
    elseif deadline ~= '' then
      redis.call('ZADD', deadlines, deadline, code)
    end
    if rest ~= '' then
      rest = cjson.decode(rest)
      if rest.expires then
        for name, hand in pairs(rest.put) do redis.call('HSET', key, name, hand) end
        for _, name in ipairs(rest.drop) do redis.call('HDEL', key, name) end
        redis.call('EXPIREAT', key, rest.expires)
        redis.call('ZADD', expiries, rest.expires, code)
      end
      for _, channel in ipairs(rest.notify) do redis.pcall('PUBLISH', channel, code) end
    end
  end
  -- A commit that is sent twice is no conflict with itself.
  done[n + 1] = (current == expected or current == revision) and '1' or '0'
end
return table.concat(done)
"""

# Per table, its key and the position that the reader has. Answers 0 for no table, 1 for no change, or else the
# revision, the first entry's number and the entries. A damaged table gets one empty entry.
READ = """
local logs = {}
for n, key in ipairs(KEYS) do
  local known, entry = ARGV[2 * n - 1], tonumber(ARGV[2 * n])
  local head = redis.pcall('HMGET', key, 'revision', 'last')
  local revision, last = head[1], tonumber(head[2])
  if known ~= '' and revision == known then
    logs[n] = 1
  elseif not (revision and revision ~= '' and last and last < 1000) then
    logs[n] = redis.call('EXISTS', key) == 1 and {'', 0, ''} or 0
  else
    local held = known ~= '' and entry <= last and redis.call('HGET', key, entry)
    local first = held and string.sub(held, 1, #known) == known and entry + 1 or 0
    logs[n] = {revision, first}
    for i = first, last do table.insert(logs[n], redis.call('HGET', key, i) or '') end
  end
end
return logs
"""

TAKE_OVERDUE = """
local taken = {}
for _, deadlines in ipairs(KEYS) do
  for _, code in ipairs(redis.call('ZRANGEBYSCORE', deadlines, '-inf', ARGV[1], 'LIMIT', 0, 100)) do
    redis.call('ZADD', deadlines, ARGV[2], code)
    table.insert(taken, code)
  end
end
return taken
"""

# Keys in pairs: a shard's deadlines and its expiry times.
SWEEP = """
local count = 0
for n = 1, #KEYS, 2 do
  for _, code in ipairs(redis.call('ZRANGEBYSCORE', KEYS[n + 1], '-inf', ARGV[1], 'LIMIT', 0, 1000)) do
    redis.call('ZREM', KEYS[n], code)
    redis.call('ZREM', KEYS[n + 1], code)
  end
  count = count + redis.call('ZCARD', KEYS[n + 1])
end
return count
"""

# On Redis's clock, so that a node whose own is wrong is not taken for dead.
HEARTBEAT = """
local time = redis.call('TIME')
local now = time[1] + time[2] / 1e6
redis.call('ZADD', KEYS[1], now, ARGV[1])
redis.call('ZREMRANGEBYSCORE', KEYS[1], '-inf', now - 3600)
return redis.call('ZRANGEBYSCORE', KEYS[1], now - ARGV[2], '+inf')
"""

PROBE = "return redis.call('SET', KEYS[1], '', 'EX', 60)"

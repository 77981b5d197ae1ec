-- Cart's copy of the price rules and stock levels. It is one hash, so it is lost whole or not at
-- all:
--
--   rule:<key>, stock:<sku>   the values
--   version:<field>           their versions
--   revision                  changes whenever a rule does
--   generation, server        the consumer group that fills it, and the Redis process it began on

local COPY = 'cart:copy'
local operations = {}

-- ARGV: a new revision, and then a field, a version and a value for each record.
function operations.update()
    for i = 3, #ARGV, 3 do
        local field, version, value = unpack(ARGV, i, i + 2)
        local stored = redis.call('HGET', COPY, 'version:' .. field)
        if not stored or tonumber(stored) < tonumber(version) then
            redis.call('HSET', COPY, field, value, 'version:' .. field, version)
            if string.sub(field, 1, 5) == 'rule:' then
                redis.call('HSET', COPY, 'revision', ARGV[2])
            end
        end
    end
end

-- ARGV: a new generation, for when the copy is gone or may have lost its last writes. Where INFO
-- is not allowed, only the first can be seen.
function operations.generation()
    local info = redis.pcall('INFO', 'server')
    local server = type(info) == 'string' and string.match(info, 'run_id:(%x+)') or 'unknown'
    if redis.call('HGET', COPY, 'server') ~= server then
        redis.call('HSET', COPY, 'server', server, 'generation', ARGV[2])
    end
    return redis.call('HGET', COPY, 'generation')
end

return operations[ARGV[1]]()

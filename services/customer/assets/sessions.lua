-- Brings an account's hash up to date, and may add a session to it. common/session/layout.h
-- says what the other services read there. Answers 0 if the password has changed since.

local key = KEYS[1]
local revision, password_number = tonumber(ARGV[1]), tonumber(ARGV[2])
local email, price_list, may_pay_by_invoice, points, created_at = unpack(ARGV, 3, 7)
local lifetime, field_prefix, new_session, ends_at = unpack(ARGV, 8, 11)

local MAX_SESSIONS = 100

local stored = redis.call('HMGET', key, 'revision', 'password_number')
local stored_password_number = tonumber(stored[2]) or password_number
if password_number < stored_password_number then return 0 end
if password_number > stored_password_number then redis.call('DEL', key) end

-- Written even with no session, so that a sign-in that read the account earlier cannot undo it.
if password_number > stored_password_number or revision >= (tonumber(stored[1]) or 0) then
    redis.call('HSET', key, 'revision', ARGV[1], 'password_number', ARGV[2], 'email', email,
               'price_list', price_list, 'may_pay_by_invoice', may_pay_by_invoice,
               'points', points, 'created_at', created_at)
    redis.call('PEXPIRE', key, 3600 * 1000, 'NX')
end
if not new_session then return 1 end

local fields = redis.call('HGETALL', key)
local count, oldest = 0, nil
for i = 1, #fields, 2 do
    if string.sub(fields[i], 1, #field_prefix) == field_prefix then
        count = count + 1
        if not oldest or tonumber(fields[i + 1]) < tonumber(fields[oldest + 1]) then oldest = i end
    end
end
if count >= MAX_SESSIONS then redis.call('HDEL', key, fields[oldest]) end

redis.call('HSET', key, new_session, ends_at)
redis.call('PEXPIRE', key, lifetime, 'GT')
return 1

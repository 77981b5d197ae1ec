-- Every read and edit of a cart. Each is atomic, and answers with the whole cart and its stock,
-- so that a request takes one round trip.
--
-- A cart is a hash of `version`, `owner`, `coupon`, `shipping_method`, `country`, and `line:<id>`
-- for each line. A merged cart keeps only `owner` and `merged_into`.
--
-- ARGV: the operation, the cart's id, the customer's id or "", the lifetime in milliseconds, and
-- then the operation's own arguments.

local operation, cart_id, customer, lifetime = ARGV[1], ARGV[2], ARGV[3], tonumber(ARGV[4])
local FIRST = 5

local MAX_LINES = 2000
local MAX_QUANTITY = 10000000
local MAX_BYTES = 512 * 1024
local EMPTY_LIFETIME = 24 * 3600 * 1000

local function blank(id)
    return {id = id, version = 0, lines = {}, count = 0, bytes = 0, last_position = 0,
            writes = {}, removals = {}}
end

local function load(id)
    local fields = redis.call('HGETALL', 'cart:cart:' .. id)
    if #fields == 0 then return nil end

    local cart = blank(id)
    for i = 1, #fields, 2 do
        local name, value = fields[i], fields[i + 1]
        if string.sub(name, 1, 5) == 'line:' then
            local position, quantity, sku, body = cmsgpack.unpack(value)
            cart.lines[string.sub(name, 6)] =
                {position = position, quantity = quantity, sku = sku, body = body}
            cart.count = cart.count + 1
            cart.bytes = cart.bytes + #body
            cart.last_position = math.max(cart.last_position, position)
        else
            cart[name] = value
        end
    end
    return cart
end

local function follow(cart)
    if cart and cart.merged_into then return load(cart.merged_into) end
    return cart
end

-- Somebody else's cart looks like no cart at all.
local function open(id)
    local cart = load(id)
    if cart and cart.owner ~= '' and cart.owner ~= customer then return nil end
    return follow(cart)
end

local function set(cart, name, value)
    cart[name] = value
    table.insert(cart.writes, name)
    table.insert(cart.writes, value)
end

local function set_quantity(cart, id, quantity)
    local line = cart.lines[id]
    if quantity <= 0 then
        table.insert(cart.removals, 'line:' .. id)
        cart.lines[id] = nil
        cart.count = cart.count - 1
        return
    end
    line.quantity = quantity
    table.insert(cart.writes, 'line:' .. id)
    table.insert(cart.writes, cmsgpack.pack(line.position, quantity, line.sku, line.body))
end

-- Returns the cart's line, after making room for it if need be, or nil if there is no room.
local function line_for(cart, id, sku, body)
    if not cart.lines[id] and cart.count < MAX_LINES and cart.bytes + #body <= MAX_BYTES then
        cart.last_position = cart.last_position + 1
        cart.count = cart.count + 1
        cart.bytes = cart.bytes + #body
        cart.lines[id] = {position = cart.last_position, quantity = 0, sku = sku, body = body}
    end
    return cart.lines[id]
end

-- Anyone can make carts and this Redis does not evict, so the untouched ones go sooner.
local function save(cart)
    local key = 'cart:cart:' .. cart.id
    set(cart, 'version', cart.version + 1)
    local keep = cart.version == 1 and math.min(lifetime, EMPTY_LIFETIME) or lifetime
    redis.call('HSET', key, unpack(cart.writes))
    if #cart.removals > 0 then redis.call('HDEL', key, unpack(cart.removals)) end
    redis.call('PEXPIRE', key, keep)
    if cart.owner ~= '' then
        redis.call('SET', 'cart:account:' .. cart.owner, cart.id, 'PX', keep)
    end
    cart.writes, cart.removals = {}, {}
    return cart
end

local function ids_in_order(cart)
    local ids = {}
    for id in pairs(cart.lines) do table.insert(ids, id) end
    table.sort(ids, function(a, b) return cart.lines[a].position < cart.lines[b].position end)
    return ids
end

-- carts.c reads this.
local function describe(cart)
    local ids = ids_in_order(cart)
    local wanted = {'revision'}
    for i, id in ipairs(ids) do wanted[i + 1] = 'stock:' .. cart.lines[id].sku end
    local copied = redis.call('HMGET', 'cart:copy', unpack(wanted))

    local answer = {cart.id, cart.version, copied[1], cart.coupon or '',
                    cart.shipping_method or '', cart.country or ''}
    for i, id in ipairs(ids) do
        local line = cart.lines[id]
        table.insert(answer, {id, line.quantity, line.body, copied[i + 1]})
    end
    return answer
end

-- An account has one cart. A guest gets a new one each time.
local function own_cart(new_id)
    local id = customer ~= '' and redis.call('GET', 'cart:account:' .. customer)
    local cart = id and load(id)
    if cart then return cart end

    cart = blank(new_id)
    set(cart, 'owner', customer)
    return save(cart)
end

-- Each of these gives the cart, or the name of a refusal. One that refuses has saved no edit.
local operations = {}

function operations.read(cart)
    return cart
end

function operations.choose(cart)
    for i = FIRST, #ARGV, 2 do set(cart, ARGV[i], ARGV[i + 1]) end
    return save(cart)
end

function operations.add(cart)
    local id, quantity, sku, body, may_be_new = unpack(ARGV, FIRST)
    if not cart.lines[id] and may_be_new == '0' then return 'no_line' end
    local line = line_for(cart, id, sku, body)
    if not line then return 'full' end
    if line.quantity + quantity > MAX_QUANTITY then return 'too_many' end
    set_quantity(cart, id, line.quantity + quantity)
    return save(cart)
end

function operations.set_quantity(cart)
    local id, quantity = unpack(ARGV, FIRST)
    if not cart.lines[id] then return 'no_line' end
    set_quantity(cart, id, tonumber(quantity))
    return save(cart)
end

function operations.merge(guest)
    if guest.owner == customer then return guest end

    local cart = own_cart(ARGV[FIRST])
    for _, id in ipairs(ids_in_order(guest)) do
        local added = guest.lines[id]
        local line = line_for(cart, id, added.sku, added.body)
        if not line then return 'full' end
        set_quantity(cart, id, math.min(line.quantity + added.quantity, MAX_QUANTITY))
    end
    for _, choice in ipairs({'coupon', 'shipping_method', 'country'}) do
        if (guest[choice] or '') ~= '' then set(cart, choice, guest[choice]) end
    end

    local key = 'cart:cart:' .. guest.id
    redis.call('DEL', key)
    redis.call('HSET', key, 'owner', customer, 'merged_into', cart.id)
    redis.call('PEXPIRE', key, lifetime)
    return save(cart)
end

-- The order's mark is set together with its effect, so a repeated event takes nothing more.
local function take_out_order(cart)
    local order_id, remember_for, used_coupon = unpack(ARGV, FIRST, FIRST + 2)
    if not cart or not redis.call('SET', 'cart:ordered:' .. order_id, 1, 'NX', 'PX', remember_for)
    then
        return
    end
    for i = FIRST + 3, #ARGV, 2 do
        local line = cart.lines[ARGV[i]]
        if line then set_quantity(cart, ARGV[i], line.quantity - ARGV[i + 1]) end
    end
    if used_coupon ~= '' and cart.coupon == used_coupon then set(cart, 'coupon', '') end
    save(cart)
end

if operation == 'ordered' then return take_out_order(follow(load(cart_id))) end
if operation == 'create' then return describe(own_cart(cart_id)) end

local cart = open(cart_id)
local outcome = cart and operations[operation](cart) or 'no_cart'
return type(outcome) == 'string' and outcome or describe(outcome)

-- Payment and shipping events rewrite a young row, so pages keep room for its next versions.
CREATE TABLE orders (
    key        text COLLATE "C" PRIMARY KEY,
    version    bigint NOT NULL,
    state      bytea NOT NULL,
    status     text NOT NULL,
    expires_at timestamptz
) WITH (fillfactor = 80);

-- Only open checkouts are in this index, so the sweeper's cost does not grow with the table.
CREATE INDEX orders_open ON orders (expires_at) WHERE expires_at IS NOT NULL;

CREATE TABLE claims (
    key     text COLLATE "C" PRIMARY KEY,
    version bigint NOT NULL,
    state   bytea NOT NULL
);

CREATE TABLE coupon_uses (
    key     text COLLATE "C" PRIMARY KEY,
    version bigint NOT NULL,
    state   bytea NOT NULL,
    uses    bigint NOT NULL CHECK (uses >= 0)
);

CREATE TABLE pauses (
    key     text COLLATE "C" PRIMARY KEY,
    version bigint NOT NULL,
    state   bytea NOT NULL
);

CREATE TABLE price_rules (
    key     text COLLATE "C" PRIMARY KEY,
    version bigint NOT NULL,
    state   bytea NOT NULL
);

-- Each value begins a block of numbers for one process. number.c knows the increment.
CREATE SEQUENCE order_numbers START 100001 INCREMENT 100;

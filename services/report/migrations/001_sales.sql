CREATE TABLE sales (
    key          text COLLATE "C" PRIMARY KEY,
    version      bigint NOT NULL,
    state        bytea NOT NULL,
    status       text COLLATE "C",
    refunded     bigint NOT NULL,
    heard_at     timestamptz NOT NULL,
    placed_at    timestamptz,
    number       text COLLATE "C",
    email        text,
    folded_email text COLLATE "C",
    name         text,
    customer_id  text,
    currency     text,
    total        bigint NOT NULL
);

CREATE INDEX sales_by_number ON sales (number);
CREATE INDEX sales_by_email ON sales (folded_email, placed_at);

-- A search without a status merges this index's five runs, which spares every order another index.
CREATE INDEX sales_by_status ON sales (status, placed_at, key);

-- Today's totals are rewritten all day. Spare room keeps those updates on their own page.
CREATE TABLE day_totals (
    key              text COLLATE "C" PRIMARY KEY,
    version          bigint NOT NULL,
    state            bytea NOT NULL,
    orders           bigint NOT NULL,
    cancelled_orders bigint NOT NULL,
    units            bigint NOT NULL,
    gross            bigint NOT NULL,
    cancelled        bigint NOT NULL,
    refunded         bigint NOT NULL
) WITH (fillfactor = 50);

CREATE TABLE product_totals (
    key       text COLLATE "C" PRIMARY KEY,
    version   bigint NOT NULL,
    state     bytea NOT NULL,
    sku       text COLLATE "C" NOT NULL,
    title     text,
    units     bigint NOT NULL,
    gross     bigint NOT NULL,
    cancelled bigint NOT NULL,
    refunded  bigint NOT NULL
) WITH (fillfactor = 70);

CREATE TABLE rebuilds (
    key     text COLLATE "C" PRIMARY KEY,
    version bigint NOT NULL,
    state   bytea NOT NULL
);

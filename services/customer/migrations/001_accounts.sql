CREATE TABLE accounts (
    key     text COLLATE "C" PRIMARY KEY,
    version bigint NOT NULL,
    state   bytea  NOT NULL,
    points  bigint NOT NULL
);

CREATE TABLE email_claims (
    key         text COLLATE "C" PRIMARY KEY,
    version     bigint NOT NULL,
    state       bytea  NOT NULL,
    customer_id text COLLATE "C" NOT NULL
);

CREATE TABLE purchases (
    key         text COLLATE "C" PRIMARY KEY,
    version     bigint NOT NULL,
    state       bytea  NOT NULL,
    customer_id text COLLATE "C",
    points      bigint NOT NULL
);

CREATE INDEX purchases_by_customer ON purchases (customer_id, key) WHERE customer_id IS NOT NULL;

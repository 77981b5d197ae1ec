CREATE TABLE listings (
    key       text COLLATE "C" PRIMARY KEY,
    version   bigint NOT NULL,
    state     bytea NOT NULL,
    deleted   boolean,
    unindexed boolean
) WITH (fillfactor = 80, autovacuum_vacuum_scale_factor = 0.02);

CREATE INDEX listings_unindexed ON listings (key) WHERE unindexed;

CREATE TABLE offers (
    key     text COLLATE "C" PRIMARY KEY,
    version bigint NOT NULL,
    state   bytea NOT NULL
) WITH (fillfactor = 80);

-- Only accounts' prices. The public ones are in the offers.
CREATE TABLE price_rules (
    key     text COLLATE "C" PRIMARY KEY,
    version bigint NOT NULL,
    state   bytea NOT NULL
);

CREATE TABLE search_indices (
    key     text COLLATE "C" PRIMARY KEY,
    version bigint NOT NULL,
    state   bytea NOT NULL
);

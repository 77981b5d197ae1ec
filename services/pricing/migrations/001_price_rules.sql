-- A row is never deleted: a deleted rule stays, without a body, so that its version never restarts.
CREATE TABLE price_rules (
    key     text COLLATE "C" PRIMARY KEY,
    version bigint NOT NULL,
    state   bytea NOT NULL
);

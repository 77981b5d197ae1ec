-- Free space in each page lets a hot row be updated in place.
CREATE TABLE levels (
    key         text COLLATE "C" PRIMARY KEY,
    version     bigint NOT NULL,
    state       bytea NOT NULL,
    tracked     boolean,
    on_hand     bigint,
    reserved    bigint,
    unpublished boolean,
    CONSTRAINT never_oversold CHECK (reserved >= 0 AND (reserved <= on_hand OR NOT tracked))
) WITH (fillfactor = 70, autovacuum_vacuum_scale_factor = 0.02);

CREATE INDEX levels_unpublished ON levels (key) WHERE unpublished;

CREATE TABLE reservations (
    key     text COLLATE "C" PRIMARY KEY,
    version bigint NOT NULL,
    state   bytea NOT NULL,
    status  text
) WITH (fillfactor = 90);

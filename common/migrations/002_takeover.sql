-- At most one row: the schedule by which the service shares orders with a monolith.
CREATE TABLE takeover (
    key text COLLATE "C" PRIMARY KEY,
    version bigint NOT NULL,
    state bytea NOT NULL
);

CREATE TABLE declines (
    key        text COLLATE "C" PRIMARY KEY,
    version    bigint NOT NULL,
    state      bytea NOT NULL,
    lapses_at  timestamptz NOT NULL,
    is_used_up boolean NOT NULL
);

CREATE INDEX declines_used_up ON declines (lapses_at) WHERE is_used_up;

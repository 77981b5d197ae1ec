CREATE TABLE events (
    occurred_at    timestamptz NOT NULL,
    -- Set only where the id is no UUIDv7 of the past, and so does not tell the event's age.
    stored_at      timestamptz,
    "offset"       bigint NOT NULL,
    partition      bigint NOT NULL,
    event_id       text COLLATE "C" PRIMARY KEY,
    key            text COLLATE "C" NOT NULL,
    correlation_id text COLLATE "C" NOT NULL,
    causation_id   text NOT NULL,
    topic          text NOT NULL,
    event_type     text NOT NULL,
    order_number   text COLLATE "C",
    payload        bytea NOT NULL
) WITH (autovacuum_vacuum_scale_factor = 0.05, vacuum_truncate = false);

CREATE INDEX events_by_key ON events (key);
CREATE INDEX events_by_correlation ON events (correlation_id);
CREATE INDEX events_by_order_number ON events (order_number) WHERE order_number IS NOT NULL;
CREATE INDEX events_by_stored_at ON events (stored_at) WHERE stored_at IS NOT NULL;

-- Unlike events, these are kept for ever.
CREATE TABLE staff_actions (
    event_id text COLLATE "C" PRIMARY KEY,
    actor    text NOT NULL,
    subject  text NOT NULL,
    deed     bytea NOT NULL
);

CREATE INDEX staff_actions_by_subject ON staff_actions (subject);

CREATE TABLE staff (
    key     text COLLATE "C" PRIMARY KEY,
    version bigint NOT NULL,
    state   bytea NOT NULL
);

CREATE TABLE services (
    key     text COLLATE "C" PRIMARY KEY,
    version bigint NOT NULL,
    state   bytea NOT NULL
);

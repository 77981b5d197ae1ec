-- The tables that every service with a database has. The queues turn over fast, so they are
-- vacuumed after a fixed number of dead rows, and never truncated, which would lock them.

CREATE TABLE outbox (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    topic text NOT NULL,
    key text NOT NULL,
    event_id text NOT NULL,
    event_type text NOT NULL,
    correlation_id text NOT NULL,
    causation_id text NOT NULL,
    traceparent text NOT NULL,
    payload bytea NOT NULL,
    occurred_at timestamptz NOT NULL
) WITH (
    autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 5000,
    autovacuum_vacuum_cost_delay = 0, vacuum_truncate = false
);

CREATE TABLE jobs (
    id text COLLATE "C" PRIMARY KEY, -- kind/key
    kind text COLLATE "C" NOT NULL,
    input bytea NOT NULL,
    correlation_id text NOT NULL,
    event_id text NOT NULL,
    traceparent text NOT NULL,
    run_at timestamptz NOT NULL, -- while it runs, the end of its lease
    lease text, -- the replica that runs it
    again_at timestamptz, -- set when it is asked for while it runs
    failures bigint NOT NULL DEFAULT 0
) WITH (
    autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 5000,
    autovacuum_vacuum_cost_delay = 0, vacuum_truncate = false
);

CREATE INDEX jobs_due ON jobs (kind, run_at);

CREATE TABLE processed_events (
    key text COLLATE "C" PRIMARY KEY, -- the event's id
    version bigint NOT NULL,
    state bytea NOT NULL,
    processed_at timestamptz NOT NULL DEFAULT now()
) WITH (autovacuum_vacuum_scale_factor = 0.05, vacuum_truncate = false);

CREATE TABLE dead_letters (
    key text COLLATE "C" PRIMARY KEY,
    version bigint NOT NULL,
    state bytea NOT NULL
);

CREATE TABLE held_keys (
    key text COLLATE "C" PRIMARY KEY, -- topic/key
    version bigint NOT NULL,
    state bytea NOT NULL
);
